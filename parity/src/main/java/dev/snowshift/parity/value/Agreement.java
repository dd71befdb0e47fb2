package dev.snowshift.parity.value;

import dev.snowshift.config.ColumnRules;
import dev.snowshift.config.RelativeTolerance;
import dev.snowshift.connections.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether a source value and a target value of one pair of columns agree. Every verdict comes from here. */
public final class Agreement {
    private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);

    /** Up to here, a double holds every whole number. */
    private static final double LARGEST_EXACT_WHOLE = 0x1p53;

    private final Kind source;
    private final Kind target;
    private final Notation sourceNotation;
    private final Notation targetNotation;
    private final ColumnRules rules;
    private final @Nullable ZoneId zone;
    private final @Nullable ChronoUnit unit;
    private final List<List<String>> ignoredPaths;
    private final @Nullable Object inPlaceOfNull;
    private final boolean sameTextAgrees;

    /** The identity that each mapped value of the source takes, by its own. */
    private final Map<@Nullable Object, @Nullable Object> mapped = new HashMap<>();

    /** For sides that give their values in standard text. */
    public Agreement(Kind source, Kind target, ColumnRules rules) {
        this(source, target, rules, new Notation.Standard(), new Notation.Standard());
    }

    public Agreement(Kind source, Kind target, ColumnRules rules, Notation sourceNotation, Notation targetNotation) {
        this.source = source;
        // A REAL that was filled from a double is widened again, so that whatever it lost shows.
        this.target = source == Kind.DOUBLE && target == Kind.SINGLE ? Kind.DOUBLE : target;
        this.sourceNotation = sourceNotation;
        this.targetNotation = targetNotation;
        this.rules = rules;
        this.zone = rules.timeZone() == null || source != Kind.TIMESTAMP ? null : ZoneId.of(rules.timeZone());
        this.unit = rules.precision() == null ? null : rules.precision().unit();
        this.ignoredPaths = rules.ignorePaths().stream().map(Json::steps).toList();
        this.inPlaceOfNull = rules.nullAs() == null ? null : written(Role.TARGET, rules.nullAs());
        rules.map().forEach((from, to) -> mapped.put(written(Role.SOURCE, from), written(Role.TARGET, to)));
        this.sameTextAgrees = zone == null
                && !readsSidesDifferently()
                && Family.of(source) == Family.of(target)
                && (source == target || !hasFloat());
    }

    /** Returns the agreement under further rules, which win over these. */
    public Agreement with(ColumnRules more) {
        return new Agreement(source, target, more.over(rules), sourceNotation, targetNotation);
    }

    /** Returns the agreement of columns that are stored as these kinds and have no rules. */
    public static Agreement plain(Kind source, Kind target) {
        return new Agreement(readAs(source, target), readAs(target, source), ColumnRules.NONE);
    }

    /** Returns what a column is read as, beside one of another kind that can hold the same values. */
    public static Kind readAs(Kind own, Kind other) {
        if ((own == Kind.BINARY && other == Kind.UUID) || (own == Kind.TIME && other == Kind.INTERVAL)) {
            return other;
        }
        if (other.isText() || !(own.isText() || own == Kind.JSON)) {
            return own;
        }
        // Stored text has all its digits, and a float must match them.
        return other.isFloat() ? Kind.EXACT : other;
    }

    /** Returns what this side's text is read as. */
    public Kind kind(Role role) {
        return role.pick(source, target);
    }

    /** Returns this side's text as a value: see {@link Values}. */
    public Object parse(Role role, String text) {
        return Values.parse(
                kind(role), role.pick(sourceNotation, targetNotation).standard(text));
    }

    /** Returns whether one text can stand for two values, as 101 does beside the bits 101. */
    public boolean readsSidesDifferently() {
        return !mapped.isEmpty() || sourceNotation.rereadsStandardText() || targetNotation.rereadsStandardText();
    }

    /** Returns whether equal identities mean that both are NULL or neither is, and that numbers and times are equal. */
    public boolean keepsValues() {
        return zone == null && unit == null && inPlaceOfNull == null && mapped.isEmpty() && !isOn(rules.nullAsEmpty());
    }

    public ColumnRules rules() {
        return rules;
    }

    /** Returns the zone of the source's times, if they are zoneless and the check names one. */
    public @Nullable ZoneId zone() {
        return zone;
    }

    /** Returns whether two cells with the same text are sure to agree, so that neither needs reading. */
    public boolean sameTextAgrees() {
        return sameTextAgrees;
    }

    public boolean hasTolerance() {
        return rules.hasTolerance();
    }

    public boolean agree(@Nullable Object sourceValue, @Nullable Object targetValue) {
        Object a = identity(Role.SOURCE, sourceValue);
        Object b = identity(Role.TARGET, targetValue);
        return Objects.equals(a, b)
                || roundAlike(sourceValue, targetValue)
                || (hasTolerance() && isWithinTolerance(a, b));
    }

    /**
     * Returns an object that is equal, with an equal hash code, for values that agree without the help of a tolerance.
     * The one exception is a whole double of 16 digits beside a double that is not exact, since that agreement is not
     * transitive.
     */
    public @Nullable Object identity(Role role, @Nullable Object value) {
        Object own = normalized(role, value);
        Object identity = role == Role.SOURCE && !mapped.isEmpty() ? mapped.getOrDefault(own, own) : own;
        return identity == null ? inPlaceOfNull : identity;
    }

    /** Returns the identity of a value that a rule names. */
    private @Nullable Object written(Role role, String text) {
        return normalized(role, Values.parse(kind(role), text));
    }

    private @Nullable Object normalized(Role role, @Nullable Object value) {
        if (value instanceof String text) {
            return text(text);
        } else if (value instanceof Number || value instanceof Boolean) {
            return number(role, value);
        } else if (value instanceof LocalDateTime time) {
            return time.equals(LocalDateTime.MAX) || time.equals(LocalDateTime.MIN) ? time : timestamp(role, time);
        } else if (value instanceof Duration time) {
            return unit == null ? time : time.truncatedTo(unit);
        }
        return value instanceof Json json ? new JsonMeaning(json.meaning(ignoredPaths)) : value;
    }

    /** Returns the {@link #identity} as text. */
    public String fingerprint(Role role, @Nullable Object value) {
        Object identity = identity(role, value);
        return identity == null ? "" : identity.getClass().getName() + " " + identity;
    }

    private record JsonMeaning(String value) {}

    private @Nullable String text(String text) {
        int end = text.length();
        while ((source == Kind.PADDED_TEXT || target == Kind.PADDED_TEXT) && end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        String plain = isOn(rules.trim()) ? text.strip() : text.substring(0, end);
        if (isOn(rules.ignoreCase())) {
            plain = plain.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
        }
        if (rules.unordered() != null) {
            plain = sorted(plain, rules.unordered());
        }
        return plain.isEmpty() && isOn(rules.nullAsEmpty()) ? null : plain;
    }

    /** An item that repeats must do so as often on both sides. */
    private String sorted(String list, String separator) {
        return Stream.of(list.split(Pattern.quote(separator), -1))
                .map(item -> isOn(rules.trim()) ? item.strip() : item)
                .sorted()
                .collect(Collectors.joining(separator));
    }

    private boolean roundAlike(@Nullable Object sourceValue, @Nullable Object targetValue) {
        return source == Kind.DOUBLE
                && target == Kind.DOUBLE
                && sourceValue instanceof Double a
                && targetValue instanceof Double b
                && isExactWhole(a) != isExactWhole(b)
                && Double.isFinite(a)
                && Double.isFinite(b)
                && new BigDecimal(a, DOUBLE_DIGITS).compareTo(new BigDecimal(b, DOUBLE_DIGITS)) == 0;
    }

    private static boolean isExactWhole(double value) {
        return Math.abs(value) <= LARGEST_EXACT_WHOLE && value == Math.rint(value);
    }

    private Object number(Role role, Object value) {
        Object number = value;
        if (source.isFloat() && target.isFloat() && value instanceof Double real && Double.isFinite(real)) {
            if (source == Kind.DOUBLE) {
                number = new BigDecimal(real, isExactWhole(real) ? MathContext.UNLIMITED : DOUBLE_DIGITS);
            } else if (role == Role.TARGET && Float.isFinite(real.floatValue()) && real.floatValue() != 0) {
                // Loaders widen a REAL by its bits or by its text, and both narrow to it again.
                number = real.floatValue();
            }
        }
        BigDecimal exact = Values.decimal(number);
        return exact == null ? (Object) ((Number) number).doubleValue() : exact.stripTrailingZeros();
    }

    /**
     * With a zone, both sides become its wall clock. That direction has one answer: in the hour that repeats each
     * autumn, the source does not say which instant it meant, so either agrees.
     */
    private LocalDateTime timestamp(Role role, LocalDateTime time) {
        LocalDateTime local = time;
        if (zone != null) {
            local = time.atZone(role.pick(zone, ZoneOffset.UTC))
                    .withZoneSameInstant(zone)
                    .toLocalDateTime();
        }
        return unit == null ? local : local.truncatedTo(unit);
    }

    private boolean isWithinTolerance(@Nullable Object a, @Nullable Object b) {
        BigDecimal gap;
        if (a instanceof BigDecimal from && b instanceof BigDecimal to) {
            gap = to.subtract(from).abs();
            Integer decimals = rules.truncate();
            if (decimals != null
                    && from.setScale(decimals, RoundingMode.DOWN).compareTo(to.setScale(decimals, RoundingMode.DOWN))
                            == 0) {
                return true;
            }
            RelativeTolerance share = rules.relativeTolerance();
            if (share != null && gap.compareTo(from.abs().multiply(share.fraction())) <= 0) {
                return true;
            }
        } else if (a instanceof LocalDateTime from && b instanceof LocalDateTime to) {
            gap = seconds(Duration.between(from, to));
        } else if (a instanceof Duration from && b instanceof Duration to) {
            gap = seconds(to.minus(from));
        } else {
            return false;
        }
        return rules.tolerance() != null && gap.compareTo(rules.tolerance()) <= 0;
    }

    private boolean hasFloat() {
        return source.isFloat() || target.isFloat();
    }

    private static BigDecimal seconds(Duration gap) {
        Duration size = gap.abs();
        return BigDecimal.valueOf(size.toSeconds()).add(BigDecimal.valueOf(size.toNanosPart(), 9));
    }

    private static boolean isOn(@Nullable Boolean rule) {
        return Boolean.TRUE.equals(rule);
    }
}
