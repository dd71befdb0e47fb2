package dev.snowshift.parity.scan;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** Brings together the records of two spills that have the same hash, one partition in memory at a time. */
final class SpillJoin {
    private static final long MOST_PARTITION_BYTES =
            Math.min(Runtime.getRuntime().maxMemory() / 32, 64 << 20);
    private static final long MOST_BYTES_OF_ONE_KEY =
            Math.min(Runtime.getRuntime().maxMemory() / 16, 1 << 30);
    private static final int DEEPEST_LEVEL = 3;

    private SpillJoin() {}

    /** The lists are reused from one call to the next. Hashes come in a fixed order. */
    static void groups(Both<Spill> spills, BiConsumer<List<PackedRow>, List<PackedRow>> sourceAndTarget) {
        for (int partition = 0; partition < Spill.PARTITIONS; partition++) {
            long size = spills.source().size(partition) + spills.target().size(partition);
            if (size > MOST_PARTITION_BYTES && spills.source().level() < DEEPEST_LEVEL) {
                split(spills, partition, sourceAndTarget);
            } else if (size > MOST_BYTES_OF_ONE_KEY) {
                throw SnowshiftException.failure("too many rows share one key to pair them in memory")
                        .hint("choose a key that tells rows apart");
            } else if (size > 0) {
                join(spills, partition, (int) size, sourceAndTarget);
            }
        }
    }

    private static void split(Both<Spill> spills, int partition, BiConsumer<List<PackedRow>, List<PackedRow>> each) {
        try (Spill source = new Spill(spills.source().level() + 1);
                Spill target = new Spill(source.level())) {
            Both<Spill> finer = new Both<>(source, target);
            for (Role role : Role.values()) {
                spills.get(role).read(partition, piece -> {
                    while (piece.hasRemaining()) {
                        int hash = piece.getInt();
                        byte[] bytes = new byte[piece.getInt()];
                        piece.get(bytes);
                        finer.get(role).add(hash, bytes, bytes.length);
                    }
                });
            }
            groups(finer, each);
        }
    }

    private static void join(
            Both<Spill> spills, int partition, int size, BiConsumer<List<PackedRow>, List<PackedRow>> each) {
        ByteBuffer all = ByteBuffer.allocate(size);
        spills.source().read(partition, all::put);
        int targetStart = all.position();
        spills.target().read(partition, all::put);
        long[] order = new long[1024];
        int count = 0;
        for (int at = 0; at < size; at += Spill.HEADER_BYTES + all.getInt(at + 4)) {
            order = count < order.length ? order : Arrays.copyOf(order, count * 2);
            order[count++] = (long) all.getInt(at) << 32 | at;
        }
        Arrays.sort(order, 0, count);
        List<PackedRow> source = new ArrayList<>();
        List<PackedRow> target = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int at = (int) order[i];
            (at < targetStart ? source : target)
                    .add(new PackedRow(all.array(), at + Spill.HEADER_BYTES, all.getInt(at + 4)));
            if (i + 1 == count || order[i + 1] >> 32 != order[i] >> 32) {
                each.accept(source, target);
                source.clear();
                target.clear();
            }
        }
    }
}
