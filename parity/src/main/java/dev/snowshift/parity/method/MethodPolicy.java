package dev.snowshift.parity.method;

import static dev.snowshift.parity.checks.Method.AUTO;
import static dev.snowshift.parity.checks.Method.HASHES;
import static dev.snowshift.parity.checks.Method.JOIN;
import static dev.snowshift.parity.checks.Method.SUMS;
import static dev.snowshift.parity.checks.Method.VALUES;

import dev.snowshift.parity.checks.Method;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/** Chooses how a check finds its differences. It is a pure function of the facts, and holds every threshold. */
public final class MethodPolicy {
    /** How many of each side's first rows {@link MethodFacts#differingInFirstRows} compares. */
    public static final int PROBED_ROWS = 16_384;

    /** How many of the source's first rows are looked up in the target, where the sides keep no common order. */
    public static final int LOOKED_UP_ROWS = 4096;

    /** The size of the result that times a link. */
    public static final int PROBED_BYTES = 1 << 20;

    /** This many rows are quicker to fetch than to narrow down by another scan. */
    private static final long FEW_ROWS = 20_000;

    /** Up to this many rows, a few more aggregates cost only milliseconds. */
    private static final long PROFILED_ROWS = 2000;

    /** For a table with fewer rows than this, a probe costs more than a poor choice. */
    private static final long LARGE_ROWS = 200_000;

    /** More rows than this take gigabytes, so neither the client nor an aggregate should hold something for each. */
    private static final long HUGE_ROWS = 30_000_000;

    /** Above this speed, sending a row is quicker than hashing it on one core. */
    private static final double FAST_BYTES_PER_SECOND = 40e6;

    /** Up to this share of differing rows, even large buckets leave only a fortieth of the table in doubt. */
    private static final double FEW_DIFFERENCES = 0.0001;

    // Large buckets are cheaper to sum, and small ones are cheaper to look into.
    private static final int SMALL_BUCKET = 16;
    private static final int USUAL_BUCKET = 64;
    private static final int LARGE_BUCKET = 256;

    private static final int FEWEST_BUCKETS = 61;
    private static final int MOST_BUCKETS = 65_521;
    private static final int BUCKETS_IF_SIZE_UNKNOWN = 4093;

    /** The slower the link, the more buckets are worth hashing twice to keep the other rows' hashes off it. */
    private enum Link {
        FAST(0),
        UNMEASURED(0.05),
        SLOW(0.25);

        private final double mostDifferencesPerBucket;

        Link(double mostDifferencesPerBucket) {
            this.mostDifferencesPerBucket = mostDifferencesPerBucket;
        }
    }

    private MethodPolicy() {}

    /** Returns the method with which a check starts: the one that it asks for, the nearest possible one, or the quickest. */
    public static MethodChoice choose(MethodFacts table) {
        Method requested = table.requested();
        if (requested != VALUES && !table.keyCanBeHashed()) {
            return new MethodChoice(VALUES, cannotHash(table));
        }
        boolean allHashed = table.unhashedColumns().isEmpty();
        return switch (requested) {
            case AUTO -> automatic(table);
            case VALUES, HASHES -> asked(requested);
            case SUMS -> allHashed ? asked(SUMS) : new MethodChoice(HASHES, cannotHash(table));
            case JOIN -> {
                if (!allHashed) {
                    yield new MethodChoice(HASHES, cannotHash(table));
                }
                yield table.canJoinInTarget()
                        ? asked(JOIN)
                        : new MethodChoice(
                                HASHES, "a join needs a Redshift source, a Snowflake target and the project's staging");
            }
        };
    }

    /** Returns the method for the rows that the sums have left in doubt. It is never {@link Method#SUMS}. */
    public static Method afterSums(MethodFacts table, long rowsInDoubt) {
        if (rowsInDoubt <= FEW_ROWS) {
            return VALUES;
        }
        return table.requested() == AUTO
                ? rowByRow(table, rowsInDoubt, "the sums differ").method()
                : HASHES;
    }

    /** Returns about how many buckets the sums should have. */
    public static int buckets(MethodFacts table) {
        if (table.estimatedRows() <= 0) {
            return BUCKETS_IF_SIZE_UNKNOWN;
        }
        return (int) Math.max(FEWEST_BUCKETS, Math.min(MOST_BUCKETS, table.estimatedRows() / rowsPerBucket(table)));
    }

    /** Returns which sides' sums take the columns' profiles along. */
    public static ProfiledSides profiledSides(MethodFacts table) {
        long rows = table.estimatedRows();
        boolean small = rows > 0 && rows <= PROFILED_ROWS;
        if (!table.isTyped()) {
            // Parsing a file's numbers and times takes longer than hashing them.
            return rows <= PROFILED_ROWS ? ProfiledSides.SOURCE : ProfiledSides.NEITHER;
        }
        OptionalDouble share = expectedShare(table);
        boolean mayDiffer = share.isPresent() ? share.getAsDouble() > 0 : small;
        if (mayDiffer && rows < LARGE_ROWS) {
            return ProfiledSides.BOTH;
        }
        // Aggregates cost little beside the hashes, except in an engine that works a row at a time.
        return small || table.sourceIsColumnar() ? ProfiledSides.SOURCE : ProfiledSides.NEITHER;
    }

    /** Returns true if the table is known to be small enough for a database to hold all its keys in memory. */
    public static boolean keysFitInMemory(long estimatedRows) {
        return estimatedRows > 0 && estimatedRows <= HUGE_ROWS;
    }

    /**
     * Returns true if it pays to see whether keys can be numbered by their last hex digits, which spares an MD5 for each row.
     * A check that may join is left out, since a join would put those digits on S3.
     */
    public static boolean triesHexKeys(Method requested, long estimatedRows) {
        return requested != JOIN && estimatedRows >= LARGE_ROWS && estimatedRows <= HUGE_ROWS;
    }

    private static MethodChoice automatic(MethodFacts table) {
        if (!table.unhashedColumns().isEmpty()) {
            return rowByRow(table, table.estimatedRows(), cannotHash(table));
        }
        double share = expectedShare(table).orElse(0);
        if (share == 0) {
            return new MethodChoice(SUMS, "no difference is expected");
        }
        double perBucket = share * (double) Math.max(rowsPerBucket(table), table.estimatedRows() / MOST_BUCKETS);
        Link link = table.estimatedRows() >= LARGE_ROWS ? link(table) : Link.UNMEASURED;
        return perBucket <= link.mostDifferencesPerBucket
                ? new MethodChoice(SUMS, "few differences are expected")
                : rowByRow(table, table.estimatedRows(), "sums would leave too many rows in doubt");
    }

    /** Chooses among the methods that look at each row. However fast the link, fetched rows need room on the client's disk. */
    private static MethodChoice rowByRow(MethodFacts table, long rows, String whyNotSums) {
        if (rows <= table.maxFetch() && link(table) == Link.FAST) {
            return new MethodChoice(VALUES, whyNotSums + ", and on this link rows are quicker to fetch than to hash");
        }
        if (rows > HUGE_ROWS && table.unhashedColumns().isEmpty() && table.canJoinInTarget()) {
            return new MethodChoice(JOIN, whyNotSums + ", and the hashes are too many to download");
        }
        return new MethodChoice(HASHES, whyNotSums);
    }

    private static int rowsPerBucket(MethodFacts table) {
        OptionalDouble share = expectedShare(table);
        if (share.isEmpty()) {
            return USUAL_BUCKET;
        }
        return share.getAsDouble() > FEW_DIFFERENCES ? SMALL_BUCKET : LARGE_BUCKET;
    }

    /**
     * Returns the share of rows that differed last time, or that differs among the first rows now, whichever is more. Asking a
     * warehouse costs a lookup by key, so it is done only when there is no last time.
     */
    private static OptionalDouble expectedShare(MethodFacts table) {
        OptionalDouble now = table.estimatedRows() >= LARGE_ROWS
                        && (!table.hasWarehouse() || table.differedLastTime().isEmpty())
                ? table.differingInFirstRows()
                : OptionalDouble.empty();
        return DoubleStream.concat(now.stream(), table.differedLastTime().stream())
                .max();
    }

    private static Link link(MethodFacts table) {
        OptionalDouble speed = table.linkBytesPerSecond();
        if (speed.isEmpty()) {
            return Link.UNMEASURED;
        }
        return speed.getAsDouble() > FAST_BYTES_PER_SECOND ? Link.FAST : Link.SLOW;
    }

    private static MethodChoice asked(Method method) {
        return new MethodChoice(method, "the check asks for it");
    }

    private static String cannotHash(MethodFacts table) {
        return "the databases can't hash " + String.join(", ", table.unhashedColumns()) + " alike";
    }
}
