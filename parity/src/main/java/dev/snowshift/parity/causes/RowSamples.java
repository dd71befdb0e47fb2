package dev.snowshift.parity.causes;

import dev.snowshift.config.support.ColumnNameHints;
import dev.snowshift.connections.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps whole differing rows: all of them while they fit, and then a sample for each of several columns. A column's sample is
 * chosen by the hash of its value, so the rows of both sides that share a value are kept or dropped together.
 */
final class RowSamples {
    private static final int MOST_COLUMNS = 16;
    private static final long BYTES_A_SAMPLE = 3 << 20;
    /** Once not all the rows fit, more than this would say no more, and each one costs the collector time. */
    private static final int MOST_SAMPLED_ROWS = 1500;

    /** The rows whose hash in one column starts with {@code level} zero bits. */
    private static final class Sample {
        final int column;
        final List<RowPair> rows = new ArrayList<>();
        int level;
        long bytes;

        /** Whether the column has too few values to choose rows by. */
        boolean retired;

        Sample(int column) {
            this.column = column;
        }

        boolean wants(@Nullable ParsedRow row) {
            if (row == null || level == 0) {
                return row != null;
            }
            long mixed = (row.roughHash(column) + 1L) * 0x9E3779B97F4A7C15L;
            return Long.numberOfLeadingZeros((mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L) >= level;
        }

        void add(RowPair pair) {
            if (!wants(pair.source()) && !(pair.mayDifferIn(column) && wants(pair.target()))) {
                return;
            }
            rows.add(pair);
            bytes += bytes(pair);
            while (bytes > BYTES_A_SAMPLE || (level > 0 && rows.size() > MOST_SAMPLED_ROWS)) {
                level++;
                rows.removeIf(kept -> !wants(kept.source()) && !wants(kept.target()));
                bytes = rows.stream().mapToLong(RowSamples::bytes).sum();
                retired = rows.isEmpty();
            }
        }
    }

    private final List<ComparedColumn> fields;
    private final List<Sample> samples;
    /** Those that are not retired. */
    private Sample[] live;

    RowSamples(List<ComparedColumn> fields) {
        this.fields = fields;
        this.samples = IntStream.range(0, fields.size())
                .boxed()
                .sorted(Comparator.comparing((Integer i) -> !fields.get(i).key())
                        .thenComparing(i -> fields.get(i).sourceKind() == Kind.JSON
                                || fields.get(i).sourceKind() == Kind.BOOLEAN)
                        .thenComparing(i -> !ColumnNameHints.isKey(fields.get(i).name())))
                .limit(MOST_COLUMNS)
                .map(Sample::new)
                .toList();
        this.live = samples.toArray(Sample[]::new);
    }

    void add(RowPair pair) {
        for (Sample sample : live) {
            sample.add(pair);
            if (sample.retired) {
                live = Stream.of(live).filter(other -> !other.retired).toArray(Sample[]::new);
            }
        }
    }

    /** Returns whether every row was kept. */
    boolean isWhole() {
        return samples.get(0).level == 0;
    }

    /** Returns rows that stand for all. */
    List<RowPair> uniform() {
        return isWhole()
                ? samples.get(0).rows
                : Collections.max(samples, Comparator.comparingLong(this::distinct)).rows;
    }

    /** Returns the changed rows that have some of a column's values in the source, and all that have those. */
    List<RowPair> groupedBy(int column) {
        return samples.stream()
                .filter(sample -> isWhole() || sample.column == column)
                .limit(1)
                .flatMap(sample -> sample.rows.stream().filter(pair -> pair.isPaired() && sample.wants(pair.source())))
                .toList();
    }

    /** Returns the samples in which most rows may find a partner outside the key, the likeliest first. */
    List<Leftovers> leftovers(Predicate<RowPair> wanted, int most) {
        if (isWhole()) {
            return List.of(leftovers(samples.get(0), wanted));
        }
        return samples.stream()
                .map(sample -> Map.entry(leftovers(sample, wanted), sample.column))
                .sorted(Comparator.comparingInt(found -> -found.getKey().shared(found.getValue())))
                .limit(most)
                .map(Map.Entry::getKey)
                .toList();
    }

    private Leftovers leftovers(Sample sample, Predicate<RowPair> wanted) {
        List<RowPair> rows = sample.rows.stream().filter(wanted).toList();
        return new Leftovers(
                fields,
                rows.stream().filter(pair -> sample.wants(pair.source())).toList(),
                rows.stream().filter(pair -> sample.wants(pair.target())).toList(),
                isWhole() ? OptionalInt.empty() : OptionalInt.of(sample.column));
    }

    private long distinct(Sample sample) {
        return sample.rows.stream()
                .mapToInt(pair -> Objects.requireNonNullElseGet(
                                pair.source(), () -> Objects.requireNonNull(pair.target()))
                        .roughHash(sample.column))
                .distinct()
                .count();
    }

    private static long bytes(RowPair pair) {
        return (pair.source() == null ? 0L : pair.source().bytes())
                + (pair.target() == null ? 0 : pair.target().bytes());
    }
}
