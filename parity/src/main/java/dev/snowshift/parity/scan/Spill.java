package dev.snowshift.parity.scan;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.TextFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One side's records, sorted into partitions by a hash of their key. They stay in memory while the process has room,
 * and go on to a private temporary file. A record is its hash, its length and its bytes.
 */
final class Spill implements AutoCloseable {
    static final int PARTITIONS = 256;
    static final int HEADER_BYTES = 8;
    private static final int CHUNK_BYTES = 16 << 10;

    /** All running checks share this budget. */
    private static final AtomicLong MEMORY_LEFT =
            new AtomicLong(Math.min(Runtime.getRuntime().maxMemory() / 3, 1L << 30));

    /** A run of records, which is in memory or at {@code offset} in the file. */
    private record Chunk(@Nullable ByteBuffer bytes, long offset, int length) {}

    private final int level;
    private final AtomicLong memoryLeft;
    private final List<List<Chunk>> full = new ArrayList<>();
    private final @Nullable ByteBuffer[] filling = new ByteBuffer[PARTITIONS];
    private final long[] sizes = new long[PARTITIONS];
    private @Nullable FileChannel file;
    private long memoryHeld;
    private long records;

    /** Each level sorts by the next byte of the hash. */
    Spill(int level) {
        this(level, MEMORY_LEFT);
    }

    Spill(int level, AtomicLong memoryLeft) {
        this.level = level;
        this.memoryLeft = memoryLeft;
        for (int i = 0; i < PARTITIONS; i++) {
            full.add(new ArrayList<>());
        }
    }

    int level() {
        return level;
    }

    long records() {
        return records;
    }

    long size(int partition) {
        return sizes[partition];
    }

    void add(int hash, byte[] bytes, int length) {
        int partition = (hash >>> (24 - 8 * level)) & 0xFF;
        int needed = HEADER_BYTES + length;
        ByteBuffer chunk = filling[partition];
        if (chunk == null || chunk.remaining() < needed) {
            boolean reusable = chunk != null && !keep(partition, chunk) && chunk.capacity() >= needed;
            chunk = chunk != null && reusable ? chunk.clear() : ByteBuffer.allocate(Math.max(CHUNK_BYTES, needed));
            filling[partition] = chunk;
        }
        chunk.putInt(hash).putInt(length).put(bytes, 0, length);
        sizes[partition] += needed;
        records++;
    }

    /** Reads the partition's records, in pieces that each hold whole records. */
    void read(int partition, Consumer<ByteBuffer> pieces) {
        full.get(partition).forEach(chunk -> pieces.accept(load(chunk)));
        ByteBuffer last = filling[partition];
        if (last != null) {
            pieces.accept(last.slice(0, last.position()));
        }
    }

    /** Passes on every record. Once the last has been added, several threads may read at once. */
    void forEach(Consumer<PackedRow> each) {
        for (int partition = 0; partition < PARTITIONS; partition++) {
            read(partition, piece -> {
                for (int at = 0; at < piece.limit(); ) {
                    int length = piece.getInt(at + Integer.BYTES);
                    each.accept(new PackedRow(piece.array(), piece.arrayOffset() + at + HEADER_BYTES, length));
                    at += HEADER_BYTES + length;
                }
            });
        }
    }

    @Override
    public void close() {
        memoryLeft.addAndGet(memoryHeld);
        memoryHeld = 0;
        full.forEach(List::clear);
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Returns whether the chunk itself was kept, so that it can't be filled again. */
    private boolean keep(int partition, ByteBuffer chunk) {
        if (memoryLeft.addAndGet(-chunk.capacity()) >= 0) {
            memoryHeld += chunk.capacity();
            full.get(partition).add(new Chunk(chunk, 0, chunk.position()));
            return true;
        }
        memoryLeft.addAndGet(chunk.capacity());
        try {
            if (file == null) {
                file = FileChannel.open(Files.createTempFile("snowshift", ".rows"), READ, WRITE, DELETE_ON_CLOSE);
            }
            full.get(partition).add(new Chunk(null, file.position(), chunk.position()));
            for (chunk.flip(); chunk.hasRemaining(); ) {
                file.write(chunk);
            }
            return false;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private ByteBuffer load(Chunk chunk) {
        if (chunk.bytes() != null) {
            return chunk.bytes().slice(0, chunk.length());
        }
        ByteBuffer bytes = ByteBuffer.allocate(chunk.length());
        try {
            while (bytes.hasRemaining()) {
                if (file == null || file.read(bytes, chunk.offset() + bytes.position()) < 0) {
                    throw new IOException("the file was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return bytes.flip();
    }

    private static SnowshiftException failure(IOException e) {
        return SnowshiftException.failure(
                        "can't keep rows in " + System.getProperty("java.io.tmpdir") + ": " + TextFiles.reason(e))
                .hint("free some space there, or set TMPDIR")
                .causedBy(e);
    }
}
