package dev.snowshift.parity.value;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in ISO order, as engines and files write them. An offset is applied, which gives UTC. */
public final class TimeText {
    private static final String CLOCK = "(?<h>\\d\\d?):(?<m>\\d\\d)(?::(?<s>\\d\\d)(?:[.,](?<f>\\d{1,9})0*+)?)?"
            + " ?(?<half>[AaPp][Mm])? ?(?:Z|UTC|(?<oh>[+-]\\d\\d)(?::?(?<om>\\d\\d))?)?";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern TIMESTAMP = Pattern.compile(
            "(?<y>-?\\d{4,7})-(?<mo>\\d\\d)-(?<d>\\d\\d)(?<era> \\(BC\\))?(?:[ T]" + CLOCK + ")?(?<bc> BC)?");

    private static final int LONGEST_STANDARD = "0000-00-00 00:00:00.000000000".length();

    private TimeText() {}

    /**
     * Parses a date or timestamp, or returns null. A date is its midnight, and the infinities are the ends of {@code
     * LocalDateTime}.
     */
    public static @Nullable LocalDateTime timestamp(String text) {
        LocalDateTime standard = standard(text);
        if (standard != null) {
            return standard;
        }
        Matcher match = TIMESTAMP.matcher(text);
        if (!match.matches()) {
            String word = text.toLowerCase(Locale.ROOT);
            return word.equals("infinity") ? LocalDateTime.MAX : word.equals("-infinity") ? LocalDateTime.MIN : null;
        }
        int year = number(match, "y");
        boolean beforeChrist = match.group("era") != null || match.group("bc") != null;
        Duration clock = match.group("h") == null ? Duration.ZERO : clock(match);
        try {
            LocalDate date = LocalDate.of(beforeChrist ? 1 - year : year, number(match, "mo"), number(match, "d"));
            return clock == null ? null : date.atStartOfDay().plus(clock).minus(offset(match));
        } catch (DateTimeException noSuchDay) {
            return null;
        }
    }

    /** Returns the time since midnight, which PostgreSQL lets reach 24 hours, or null if the text is no time of day. */
    public static @Nullable Duration timeOfDay(String text) {
        Matcher match = TIME.matcher(text);
        Duration clock = match.matches() ? clock(match) : null;
        if (clock == null || offset(match).isZero()) {
            return clock;
        }
        return Duration.ofNanos(Math.floorMod(
                clock.minus(offset(match)).toNanos(), Duration.ofDays(1).toNanos()));
    }

    /** Returns the standard text of a timestamp. */
    public static String format(LocalDateTime time) {
        return time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }

    /** Nearly every value is in standard text, which this reads many times faster than the pattern. */
    private static @Nullable LocalDateTime standard(String text) {
        int length = text.length();
        boolean hasClock = length == 19 || (length > 20 && length <= LONGEST_STANDARD && text.charAt(19) == '.');
        if (!(length == 10 || (hasClock && text.charAt(10) == ' ' && text.charAt(13) == ':' && text.charAt(16) == ':'))
                || text.charAt(4) != '-'
                || text.charAt(7) != '-') {
            return null;
        }
        int year = digits(text, 0, 4);
        int nanos = length > 20 ? digits(text, 20, length) : 0;
        for (int i = length; nanos > 0 && i < LONGEST_STANDARD; i++) {
            nanos *= 10;
        }
        try {
            LocalTime clock = hasClock
                    ? LocalTime.of(digits(text, 11, 13), digits(text, 14, 16), digits(text, 17, 19), nanos)
                    : LocalTime.MIDNIGHT;
            return year < 0
                    ? null
                    : LocalDate.of(year, digits(text, 5, 7), digits(text, 8, 10))
                            .atTime(clock);
        } catch (DateTimeException outOfRange) {
            return null;
        }
    }

    /** Returns -1, which no part of a time can be, unless there are only digits. */
    private static int digits(String text, int from, int to) {
        int number = 0;
        for (int i = from; i < to; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = 10 * number + digit;
        }
        return number;
    }

    private static @Nullable Duration clock(Matcher match) {
        int hour = number(match, "h");
        String half = match.group("half");
        if (hour > (half == null ? 24 : 12) || number(match, "m") > 59 || number(match, "s") > 59) {
            return null;
        }
        if (half != null) {
            hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
        }
        String fraction = match.group("f");
        long nanos = fraction == null ? 0 : Long.parseLong(fraction + "0".repeat(9 - fraction.length()));
        return Duration.ofSeconds(hour * 3600L + number(match, "m") * 60L + number(match, "s"), nanos);
    }

    private static Duration offset(Matcher match) {
        String hours = match.group("oh");
        Duration size = Duration.ofMinutes(Math.abs(number(match, "oh")) * 60L + number(match, "om"));
        return hours != null && hours.startsWith("-") ? size.negated() : size;
    }

    private static int number(Matcher match, String group) {
        String digits = match.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
