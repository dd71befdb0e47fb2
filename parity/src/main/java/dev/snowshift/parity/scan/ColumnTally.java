package dev.snowshift.parity.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowshift.connections.Kind;
import dev.snowshift.parity.plan.ColumnPair;
import dev.snowshift.parity.value.Profile;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.util.Arrays;

/** Takes one column's {@link Profile} from its cells. Most cells are in the usual spelling, and are read without making a value. */
abstract sealed class ColumnTally {
    private final ColumnPair pair;
    private final Role role;

    /** The cells that went into no running figure. */
    Profile settled = Profile.EMPTY;

    /** How many cells did. */
    long running;

    private ColumnTally(ColumnPair pair, Role role) {
        this.pair = pair;
        this.role = role;
    }

    static ColumnTally of(ColumnPair pair, Role role) {
        Kind kind = pair.agreement().kind(role);
        if (kind == Kind.EXACT || kind.isFloat()) {
            return new Numbers(pair, role);
        }
        return kind.isDateOrTimestamp() ? new Times(pair, role) : new Others(pair, role);
    }

    /** Adds a cell that is not NULL. */
    abstract void add(byte[] bytes, int from, int to);

    Profile profile() {
        return running == 0 ? settled : settled.plus(new Profile(running, null, null, null));
    }

    Profile parsed(byte[] bytes, int from, int to) {
        return Profile.of(pair.agreement().parse(role, new String(bytes, from, to - from, UTF_8)));
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    /** Values that are only counted. */
    private static final class Others extends ColumnTally {
        Others(ColumnPair pair, Role role) {
            super(pair, role);
        }

        @Override
        void add(byte[] bytes, int from, int to) {
            running++;
        }
    }

    /** Keeps its figures in longs, for as long as the numbers have one scale and their sum fits. */
    private static final class Numbers extends ColumnTally {
        private static final int MOST_DIGITS = 18;
        private static final long LARGEST_SUM = Long.MAX_VALUE / 2;

        private final boolean isDecimal;
        private int scale;
        private long sum;
        private long least;
        private long greatest;

        Numbers(ColumnPair pair, Role role) {
            super(pair, role);
            this.isDecimal = !pair.agreement().readsSidesDifferently();
        }

        @Override
        void add(byte[] bytes, int from, int to) {
            int first = from < to && bytes[from] == '-' ? from + 1 : from;
            int point = -1;
            long digits = 0;
            boolean plain = isDecimal && first < to && to - first <= MOST_DIGITS;
            for (int at = first; plain && at < to; at++) {
                if (isDigit(bytes[at])) {
                    digits = 10 * digits + (bytes[at] - '0');
                } else {
                    plain = bytes[at] == '.' && point < 0 && at > first;
                    point = at;
                }
            }
            // Text with a leading zero is no number.
            if (plain && (bytes[first] != '0' || first + 1 == to || first + 1 == point)) {
                add(first == from ? digits : -digits, point < 0 ? 0 : to - point - 1);
            } else {
                settled = settled.plus(parsed(bytes, from, to));
            }
        }

        private void add(long unscaled, int itsScale) {
            if (running == 0 || itsScale != scale || Math.abs(sum) > LARGEST_SUM) {
                settled = profile();
                running = 0;
                sum = 0;
                scale = itsScale;
                least = unscaled;
                greatest = unscaled;
            }
            running++;
            sum += unscaled;
            least = Math.min(least, unscaled);
            greatest = Math.max(greatest, unscaled);
        }

        @Override
        Profile profile() {
            return running == 0
                    ? settled
                    : settled.plus(new Profile(
                            running,
                            BigDecimal.valueOf(sum, scale),
                            BigDecimal.valueOf(least, scale),
                            BigDecimal.valueOf(greatest, scale)));
        }
    }

    /** Times in standard text sort as their texts do, so one that lies between two others needs no reading. */
    private static final class Times extends ColumnTally {
        private static final int DATE_LENGTH = "2024-01-31".length();
        private static final int MINUTE_LENGTH = "2024-01-31 23:59".length();
        private static final int SECOND_LENGTH = "2024-01-31 23:59:59".length();

        private byte[] earliest = {Byte.MAX_VALUE};
        private byte[] latest = {};

        Times(ColumnPair pair, Role role) {
            super(pair, role);
        }

        @Override
        void add(byte[] bytes, int from, int to) {
            boolean standard = isStandard(bytes, from, to);
            boolean earlier = compare(bytes, from, to, earliest) < 0;
            boolean later = compare(bytes, from, to, latest) > 0;
            if (standard && !earlier && !later) {
                running++;
                return;
            }
            Profile one = parsed(bytes, from, to);
            settled = settled.plus(one);
            if (standard && one.least() != null) {
                earliest = earlier ? Arrays.copyOfRange(bytes, from, to) : earliest;
                latest = later ? Arrays.copyOfRange(bytes, from, to) : latest;
            }
        }

        /** An offset, an era or a half of the day would change the order. */
        private static boolean isStandard(byte[] bytes, int from, int to) {
            boolean standard = to - from == DATE_LENGTH
                    || (to - from >= SECOND_LENGTH
                            && bytes[from + DATE_LENGTH] == ' '
                            && bytes[from + MINUTE_LENGTH] == ':');
            for (int at = from + SECOND_LENGTH; standard && at < to; at++) {
                standard = isDigit(bytes[at]) || bytes[at] == '.';
            }
            return standard;
        }

        /** The texts part within a few bytes, where a plain loop is quicker than the library's. */
        private static int compare(byte[] bytes, int from, int to, byte[] other) {
            int shared = Math.min(to - from, other.length);
            for (int i = 0; i < shared; i++) {
                if (bytes[from + i] != other[i]) {
                    return bytes[from + i] - other[i];
                }
            }
            return to - from - other.length;
        }
    }
}
