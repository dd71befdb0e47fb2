package dev.snowshift.parity.causes;

import dev.snowshift.parity.value.TimeText;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A way in which a column's values can grow with time. Each turns a value into a position, which is a whole number. */
enum Ordering {
    TIME,
    /** A serial key, or a row's version. */
    COUNTER,
    /** A time as {@code yyyymmdd}, or as seconds or a fraction of them since 1970. */
    CODED_TIME;

    private static final int MOST_DIGITS = 19;

    /** Later times are strays, or stand for "never". No process lives long enough for this to fall behind. */
    @SuppressWarnings("TimeInStaticInitializer")
    private static final LocalDateTime HORIZON =
            LocalDate.now(ZoneOffset.UTC).plusYears(10).atStartOfDay();

    private static final long HORIZON_SECONDS = HORIZON.toEpochSecond(ZoneOffset.UTC);

    /** Nine digits of seconds would be the years before 2001, and are far more often an id. */
    private static final long FIRST_SECOND = 1_000_000_000;

    /** Returns nothing for NULL, for a value of another kind, and for a time in the far future. */
    OptionalLong position(@Nullable Object value) {
        if (this == TIME) {
            return value instanceof LocalDateTime time && time.getYear() > 0 && time.isBefore(HORIZON)
                    ? OptionalLong.of(
                            time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.get(ChronoField.MICRO_OF_SECOND))
                    : OptionalLong.empty();
        }
        if (!(value instanceof BigDecimal number)
                || number.precision() - number.scale() > MOST_DIGITS
                || (number.scale() > 0 && number.stripTrailingZeros().scale() > 0)
                || (number.precision() - number.scale() == MOST_DIGITS
                        && number.toBigInteger().bitLength() >= Long.SIZE - 1)) {
            return OptionalLong.empty();
        }
        long whole = number.longValue();
        return whole < horizon(whole) ? OptionalLong.of(whole) : OptionalLong.empty();
    }

    /** Returns where the far future starts, in the unit of this position. It is the least number if there is no such unit. */
    long horizon(long position) {
        return switch (this) {
            case TIME -> HORIZON_SECONDS * 1_000_000;
            case COUNTER -> Long.MAX_VALUE;
            case CODED_TIME -> codedHorizon(position);
        };
    }

    String label(long position) {
        return this == TIME ? TimeText.format(CensusRequest.Scale.time(position)) : String.valueOf(position);
    }

    private static long codedHorizon(long position) {
        // A date may be followed by a time of day.
        for (long unit : new long[] {1, 1_000_000}) {
            long date = position / unit;
            long month = date / 100 % 100;
            if (date >= 19_000_101 && date < 21_000_000 && month >= 1 && month <= 12 && date % 100 <= 31) {
                return HORIZON.getYear() * 10_000L * unit;
            }
        }
        for (long unit : new long[] {1, 1000, 1_000_000, 1_000_000_000}) {
            if (position / unit >= FIRST_SECOND && position / unit < HORIZON_SECONDS) {
                return HORIZON_SECONDS * unit;
            }
        }
        return Long.MIN_VALUE;
    }
}
