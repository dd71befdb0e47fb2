package dev.snowshift.parity.plan;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.checks.Watermark;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import dev.snowshift.parity.value.TimeText;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells, in each side's SQL, whether a row is past the watermark. */
public final class WatermarkSql {
    /** Rows written while the check starts, or stamped by a clock that runs a little ahead, are not "in the future". */
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    private static final int DATE_LENGTH = "2024-01-31".length();

    private final ColumnPair column;
    private final Both<OpenSide> sides;
    private final LocalDateTime after;
    private final @Nullable LocalDateTime upTo;
    private final boolean includesItsDay;

    WatermarkSql(Watermark watermark, ColumnPair column, Both<OpenSide> sides) {
        this.column = column;
        this.sides = sides;
        for (Role role : Role.values()) {
            RowSource rows = sides.get(role).rows();
            rows.exposeNames();
            Kind kind = rows.isTyped()
                    ? column.field(role).type().kind()
                    : column.agreement().kind(role);
            if (!kind.isDateOrTimestamp()) {
                throw SnowshiftException.failure(
                        "watermark: " + column.name() + " is not a date or timestamp in the " + role);
            }
        }
        this.includesItsDay = watermark.until() != null && !watermark.until().contains(":");
        if (watermark.lag() == null) {
            this.after = time(Objects.requireNonNull(watermark.until()));
            this.upTo = null;
        } else {
            LocalDateTime now =
                    time(sides.source().session().value(sides.source().dialect().selectNow()));
            this.after = now.minus(watermark.lag().duration());
            this.upTo = now.plus(CLOCK_SKEW);
        }
    }

    /** Returns the time, in UTC, after which a row is too new to judge. */
    public LocalDateTime cutoff() {
        return after;
    }

    /** Returns SQL for a letter of this side's own if the row is past the watermark, else NULL. */
    public String mark(Role role) {
        String value = sides.get(role).rows().filterable(column.field(role));
        return "CASE WHEN " + value + " > " + threshold(role)
                + (upTo == null ? "" : " AND " + value + " <= " + literal(role, local(role, upTo)))
                + " THEN " + role.pick("'s'", "'t'") + " END";
    }

    /** Returns an aggregate for the text of the target's newest watermark that is not in the future, if there is a lag. */
    public Optional<String> targetNewest() {
        if (upTo == null) {
            return Optional.empty();
        }
        OpenSide target = sides.target();
        Field field = column.target();
        String newest = "MAX(" + upTo(Role.TARGET, upTo) + ")";
        return Optional.of(
                field.type().kind().isText()
                        ? target.dialect().varchar(newest)
                        : target.dialect().text(newest, field.type()));
    }

    /** Returns SQL for a row's watermark, or NULL if that is a stray from the future, which would hide every later change. */
    public String unlessInTheFuture(Role role) {
        // No zone is as much as a day ahead of UTC.
        return upTo(role, LocalDateTime.now(ZoneOffset.UTC).plusDays(1).truncatedTo(ChronoUnit.SECONDS));
    }

    public ColumnType type(Role role) {
        return column.field(role).type();
    }

    private String upTo(Role role, LocalDateTime time) {
        String value = sides.get(role).rows().filterable(column.field(role));
        return "CASE WHEN " + value + " <= " + literal(role, time) + " THEN " + value + " END";
    }

    /** Returns the source's name for the column. */
    public String columnName() {
        return column.name();
    }

    /** A date is read as its first instant, but stands for a day, which is late until all of it is past. */
    private String threshold(Role role) {
        String forTimes = literal(role, local(role, after));
        String forDates = includesItsDay
                ? literal(role, after)
                : literal(role, local(role, after).minusDays(1));
        Field field = column.field(role);
        if (field.type().kind().isText()) {
            // In a file, only a value's text tells a date from a midnight.
            return "(CASE WHEN LENGTH(" + field.sql() + ") <= " + DATE_LENGTH + " THEN " + forDates + " ELSE "
                    + forTimes + " END)";
        }
        return field.type().kind() == Kind.DATE ? forDates : forTimes;
    }

    private LocalDateTime local(Role role, LocalDateTime utc) {
        String zone = column.agreement().rules().timeZone();
        return zone == null || role == Role.TARGET || column.agreement().kind(role) == Kind.INSTANT
                ? utc
                : LocalDateTime.ofInstant(utc.toInstant(ZoneOffset.UTC), ZoneId.of(zone));
    }

    private String literal(Role role, LocalDateTime time) {
        Kind kind = column.field(role).type().kind() == Kind.INSTANT ? Kind.INSTANT : Kind.TIMESTAMP;
        return sides.get(role).dialect().literal(kind, TimeText.format(time));
    }

    private static LocalDateTime time(String text) {
        return Objects.requireNonNull(TimeText.timestamp(text));
    }
}
