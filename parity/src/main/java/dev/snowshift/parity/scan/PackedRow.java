package dev.snowshift.parity.scan;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A record inside a larger array. For a row, each cell is its length plus one, or 0 for NULL, and then its bytes. */
final class PackedRow implements Comparable<PackedRow> {

    private final byte[] bytes;
    private final int start;
    private final int length;

    PackedRow(byte[] bytes, int start, int length) {
        this.bytes = bytes;
        this.start = start;
        this.length = length;
    }

    long longAt(int index) {
        return ByteBuffer.wrap(bytes).getLong(start + index * Long.BYTES);
    }

    /** Returns the record in an array of its own, so that keeping it does not keep its neighbours. */
    PackedRow copy() {
        return new PackedRow(Arrays.copyOfRange(bytes, start, start + length), 0, length);
    }

    byte[] array() {
        return bytes;
    }

    /** Fills in where each of the first cells starts and ends in the array. Both are 0 for NULL. */
    void findCells(int[] bounds) {
        int at = start;
        for (int i = 0; i < bounds.length; i += 2) {
            int size = 0;
            for (int shift = 0; shift == 0 || bytes[at - 1] < 0; shift += 7) {
                size |= (bytes[at++] & 0x7F) << shift;
            }
            bounds[i] = size == 0 ? 0 : at;
            at += Math.max(0, size - 1);
            bounds[i + 1] = size == 0 ? 0 : at;
        }
    }

    @Override
    public int compareTo(PackedRow other) {
        return Arrays.compareUnsigned(
                bytes, start, start + length, other.bytes, other.start, other.start + other.length);
    }

    /** Builds one row after another. */
    static final class Writer {
        private byte[] bytes = new byte[1024];
        private int length;

        void add(byte @Nullable [] cell) {
            int size = cell == null ? 0 : cell.length + 1;
            if (length + size + 5 > bytes.length) {
                bytes = Arrays.copyOf(bytes, 2 * (length + size + 5));
            }
            for (; size > 0x7F; size >>>= 7) {
                bytes[length++] = (byte) (size | 0x80);
            }
            bytes[length++] = (byte) size;
            if (cell != null) {
                System.arraycopy(cell, 0, bytes, length, cell.length);
                length += cell.length;
            }
        }

        void moveTo(Spill spill, int hash) {
            spill.add(hash, bytes, length);
            length = 0;
        }
    }
}
