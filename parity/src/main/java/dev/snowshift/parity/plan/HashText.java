package dev.snowshift.parity.plan;

import dev.snowshift.config.ColumnRules;
import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.FloatText;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.value.Agreement;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Family;
import dev.snowshift.parity.value.Role;
import dev.snowshift.parity.value.TimeText;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one side of a pair is written into the text that is hashed: its standard text, brought closer to the other
 * side's. Equal texts must mean values that agree. Values that agree should have equal texts, or they cost a second look.
 */
record HashText(Kind kind, Set<Step> steps, @Nullable ZoneId zone, ColumnRules.@Nullable Precision precision) {
    enum Step {
        /** Trailing zeros are dropped, for numbers of different scales. */
        NO_TRAILING_ZEROS,
        /** A date is written as its midnight, to match a timestamp. */
        MIDNIGHT,
        /** A UUID loses its hyphens, to match bytes. */
        NO_HYPHENS,
        /** Trailing blanks are dropped, to match CHAR(n). */
        NO_PADDING,
        TRIMMED,
        NULL_AS_EMPTY
    }

    /** Returns each side's form, or empty if no text is safe for this pair. Its values must then come to the client. */
    static Optional<Both<HashText>> of(ColumnPair pair) {
        Agreement agreement = pair.agreement();
        Both<Kind> stored = Both.of(role -> pair.field(role).type().kind());
        Both<Kind> meant = Both.of(agreement::kind);
        boolean floatBesideOther = stored.source().isFloat() != stored.target().isFloat();
        boolean shiftsText = agreement.zone() != null && !isTimestamp(stored.target());
        if (floatBesideOther
                || shiftsText
                || agreement.readsSidesDifferently()
                || Family.of(meant.source()) != Family.of(meant.target())) {
            return Optional.empty();
        }
        // Otherwise one key could have several texts, and its repeats would go uncounted.
        if (pair.key() && agreesOnlyOnTheClient(agreement.rules())) {
            return Optional.empty();
        }
        boolean cuts = stored.source().isDateOrTimestamp() && stored.target().isDateOrTimestamp();
        return Optional.of(Both.of(role -> new HashText(
                stored.get(role),
                steps(pair, role),
                role == Role.TARGET ? agreement.zone() : null,
                cuts && isTimestamp(stored.get(role)) ? agreement.rules().precision() : null)));
    }

    /** Returns whether values that agree are sure to have equal texts too. */
    static boolean isFaithful(ColumnPair pair) {
        ColumnRules rules = pair.agreement().rules();
        boolean forgives = pair.agreement().hasTolerance()
                || pair.agreement().zone() != null
                || rules.precision() != null
                || Boolean.TRUE.equals(rules.trim())
                || agreesOnlyOnTheClient(rules);
        return !forgives
                && Stream.of(Role.values()).allMatch(role -> {
                    Kind kind = pair.field(role).type().kind();
                    return kind == pair.agreement().kind(role)
                            && !kind.isFloat()
                            && kind != Kind.JSON
                            && kind != Kind.INTERVAL;
                });
    }

    private static boolean agreesOnlyOnTheClient(ColumnRules rules) {
        return Boolean.TRUE.equals(rules.ignoreCase()) || rules.nullAs() != null || rules.unordered() != null;
    }

    private static Set<Step> steps(ColumnPair pair, Role role) {
        ColumnType own = pair.field(role).type();
        ColumnType other = pair.field(role.other()).type();
        ColumnRules rules = pair.agreement().rules();
        Set<Step> steps = EnumSet.noneOf(Step.class);
        boolean sameScale = other.kind() == Kind.EXACT && own.scale() == other.scale() && own.scale() >= 0;
        if (own.kind() == Kind.EXACT
                && own.scale() != 0
                && !sameScale
                && !other.kind().isText()) {
            steps.add(Step.NO_TRAILING_ZEROS);
        }
        if (own.kind() == Kind.DATE && isTimestamp(other.kind())) {
            steps.add(Step.MIDNIGHT);
        }
        if (own.kind() == Kind.UUID && other.kind() == Kind.BINARY) {
            steps.add(Step.NO_HYPHENS);
        }
        if (own.kind().isText() && pair.agreement().kind(role).isText()) {
            if (own.kind() == Kind.TEXT && other.kind() == Kind.PADDED_TEXT) {
                steps.add(Step.NO_PADDING);
            }
            if (Boolean.TRUE.equals(rules.trim())) {
                steps.add(Step.TRIMMED);
            }
            if (Boolean.TRUE.equals(rules.nullAsEmpty())) {
                steps.add(Step.NULL_AS_EMPTY);
            }
        }
        return steps;
    }

    RowText.Part part(Dialect dialect, String value, ColumnType type, RowText.FieldFraming fence) {
        String text = sql(dialect, value, type);
        boolean standard = text.equals(dialect.text(value, type));
        return new RowText.Part(
                text,
                standard
                        ? dialect.hashing().field(value, type)
                        : dialect.hashing().field(text),
                fence);
    }

    private String sql(Dialect dialect, String value, ColumnType type) {
        String text = dialect.text(value, type);
        if (zone != null || precision != null) {
            String time = kind == Kind.INSTANT ? dialect.utc(value) : value;
            time = zone == null ? time : dialect.wallClock(time, zone.getId());
            time = precision == null ? time : dialect.truncate(time, precision.word());
            text = dialect.text(time, ColumnType.of(Kind.TIMESTAMP));
        }
        for (Step step : steps) {
            text = switch (step) {
                // Never on trust of the scale: an engine that printed 100.00 as 100 would make it 1.
                case NO_TRAILING_ZEROS ->
                    "CASE WHEN " + text + " LIKE '%.%'"
                            + (type.scale() > 0 ? "" : " AND LOWER(" + text + ") NOT LIKE '%e%'") + " THEN "
                            + dialect.trimFraction(text) + " ELSE " + text + " END";
                case MIDNIGHT -> dialect.concat(text, "' 00:00:00'");
                case NO_HYPHENS -> "REPLACE(" + text + ", '-', '')";
                case NO_PADDING -> dialect.trimEnd(text, ' ');
                case TRIMMED -> dialect.trim(text);
                case NULL_AS_EMPTY -> "COALESCE(" + text + ", '')";
            };
        }
        return text;
    }

    /** Returns what {@link #sql} should give for a value that is read as this text. Calibration holds engines to it. */
    @Nullable
    String reference(@Nullable String read) {
        if (read == null) {
            return steps.contains(Step.NULL_AS_EMPTY) ? "" : null;
        }
        String text = read;
        if (kind.isFloat()) {
            text = FloatText.of(kind == Kind.SINGLE ? Float.parseFloat(read) : Double.parseDouble(read));
        } else if (zone != null || precision != null) {
            LocalDateTime time = Objects.requireNonNull(TimeText.timestamp(read));
            time = zone == null ? time : LocalDateTime.ofInstant(time.toInstant(ZoneOffset.UTC), zone);
            text = TimeText.format(precision == null ? time : time.truncatedTo(precision.unit()));
        }
        for (Step step : steps) {
            text = switch (step) {
                case NO_TRAILING_ZEROS -> text.contains(".") ? text.replaceFirst("\\.?0*$", "") : text;
                case MIDNIGHT -> text + " 00:00:00";
                case NO_HYPHENS -> text.replace("-", "");
                case NO_PADDING -> text.replaceFirst(" +\\z", "");
                case TRIMMED -> text.replaceAll("^ +| +\\z", "");
                case NULL_AS_EMPTY -> text;
            };
        }
        return text;
    }

    private static boolean isTimestamp(Kind kind) {
        return kind == Kind.TIMESTAMP || kind == Kind.INSTANT;
    }
}
