package dev.snowshift.connections.duckdb;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Kind;
import dev.snowshift.connections.duckdb.CsvSpelling.DateOrder;
import dev.snowshift.connections.duckdb.CsvSpelling.DecimalMark;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One column of a CSV file, and the way to turn its spelling into the standard one. A spelling is taken only if it
 * fits every value of the column.
 */
public final class CsvColumn {
    private static final String EXPONENT = "([eE][+-]?\\d{1,4})?";
    private static final String PLAIN_NUMBER = "-?((0|[1-9]\\d*)(\\.\\d+)?|\\.\\d+)" + EXPONENT + "|NaN|-?Infinity";
    private static final String GROUPED_NUMBER = "-?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?|" + PLAIN_NUMBER;
    private static final String COMMA_NUMBER =
            "-?(0|[1-9]\\d*|[1-9]\\d{0,2}([. \\x{a0}\\x{202f}]\\d{3})+)(,\\d+)?" + EXPONENT;

    /** No program prints a number as 12E3, but a spreadsheet takes such a code for one. */
    private static final String CODE = "\\d+E\\d+|\\d\\d+e\\d+";

    private static final String CLOCK =
            "\\d\\d?:[0-5]\\d(:[0-5]\\d([.,]\\d{1,9})?)? ?([AaPp][Mm])? ?(Z|UTC|[+-]\\d\\d(:?\\d\\d)?)?";
    private static final String ISO_TIMESTAMP = "\\d{4}-\\d\\d-\\d\\d([ T]" + CLOCK + ")?";
    private static final String SPELLED_DATE =
            "^([\\dA-Za-z]+[-/. ][\\dA-Za-z]+(?:[-/. ]|, )\\d+),?(?:[ T](" + CLOCK + "))?$";
    private static final List<String> CLEAR_FORMATS = List.of("%d-%b-", "%d-%B-", "%b-%d-", "%B-%d-");

    /** Stands for the column in every condition and spelling here, so that one query can ask it of many columns. */
    private static final String RAW = CsvProbe.VALUE;

    private final CsvProbe probe;
    private final Dialect dialect;
    private final int index;
    private String name;
    private final Path file;
    private final CsvSpelling spelling;
    private final char separator;
    private @Nullable Reading reading;
    private boolean settled;

    /** A way to read the column: what its values are, and SQL for their standard text. */
    public record Reading(Kind kind, String sql) {}

    CsvColumn(CsvProbe probe, int index, String name, Path file, CsvSpelling spelling, char separator) {
        this.probe = probe;
        this.dialect = probe.dialect();
        this.index = index;
        this.name = name;
        this.file = file;
        this.spelling = spelling;
        this.separator = separator;
    }

    public String name() {
        return name;
    }

    void rename(String other) {
        name = other;
    }

    /** Returns the column of {@link CsvTable#from} that holds this one's text. */
    public String text() {
        return "snowshift_c" + index;
    }

    /** Reads the column by another side's type. Values that don't fit it stay as they are, and will differ. */
    public Reading as(Kind kind) {
        String value = kind.isText() ? RAW : cleaned();
        return switch (kind) {
            case TEXT, PADDED_TEXT -> new Reading(Kind.TEXT, RAW);
            case JSON, BINARY -> new Reading(kind, RAW);
            case BOOLEAN -> new Reading(kind, truth(value));
            case EXACT, SINGLE, DOUBLE -> new Reading(kind, number(value, true).orElseGet(() -> truth(value)));
            case DATE, TIMESTAMP, INSTANT -> new Reading(kind, timestamp(value).orElse(value));
            case TIME, INTERVAL, UUID -> new Reading(kind, value);
        };
    }

    /** Returns what all the values parse as with no loss, else text. */
    public Reading inferred() {
        String value = RAW;
        if (isEmpty()) {
            return as(Kind.TEXT);
        } else if (fits(value, "(?i)true|false")) {
            return new Reading(Kind.BOOLEAN, truth(value));
        }
        // Without a comma, 555 123 is a code; and among commas, "1,2" is a list.
        boolean commaMarks = spelling.decimalMark() == DecimalMark.COMMA
                || (separator != ',' && !none("contains(" + value + ", ',')"));
        return number(value, commaMarks)
                .filter(sql -> none("regexp_full_match(" + value + ", " + dialect.string(CODE) + ")"))
                .map(sql -> new Reading(Kind.EXACT, sql))
                .or(() -> timestamp(value).map(sql -> new Reading(Kind.TIMESTAMP, sql)))
                .orElseGet(() -> fits(value, CLOCK) ? new Reading(Kind.TIME, value) : as(Kind.TEXT));
    }

    public boolean isEmpty() {
        return none(RAW + " <> ''");
    }

    public void settle(Reading chosen) {
        reading = chosen;
        settled = true;
    }

    /** Returns what it was settled as, else text. */
    Kind kind() {
        return settled ? Objects.requireNonNull(reading).kind() : Kind.TEXT;
    }

    String select(boolean typed) {
        if (reading == null) {
            if (!typed) {
                return CsvProbe.of(RAW, index) + " AS " + text();
            }
            reading = inferredOrText();
        }
        String sql = CsvProbe.of(reading.sql(), index);
        return sql + " AS " + text() + (typed ? ", " + cast(sql, reading.kind()) + " AS " + dialect.quote(name) : "");
    }

    private static String cast(String text, Kind kind) {
        String type = switch (kind) {
            case BOOLEAN, DOUBLE, DATE, TIME, INTERVAL, UUID -> kind.name();
            case SINGLE -> "FLOAT";
            case EXACT -> "DECIMAL(38,10)";
            case TIMESTAMP, INSTANT -> "TIMESTAMPTZ";
            case TEXT, PADDED_TEXT, BINARY, JSON -> "VARCHAR";
        };
        String cast = "TRY_CAST(" + text + " AS " + type + ")";
        // DuckDB reads text into 64 bits a hundred times as fast as into 128.
        return kind != Kind.EXACT
                ? cast
                : "CASE WHEN regexp_full_match(" + text + ", '-?\\d{1,8}(\\.\\d{1,10})?') THEN CAST(CAST(" + text
                        + " AS DECIMAL(18,10)) AS " + type + ") WHEN regexp_full_match(" + text
                        + ", '-?\\d{1,18}') THEN CAST(CAST("
                        + text + " AS BIGINT) AS " + type + ") ELSE " + cast + " END";
    }

    /** Works as {@link #inferred} does, but gives text where that would refuse the column as ambiguous. */
    public Reading inferredOrText() {
        try {
            return inferred();
        } catch (SnowshiftException ambiguous) {
            return as(Kind.TEXT);
        }
    }

    /** Returns SQL that trims the value, and gives NULL for the words that mean it. Most files need neither. */
    private String cleaned() {
        String trimmed = "trim(" + RAW + ")";
        String isNull = " IN ('NULL', '\\N')";
        return none(RAW + isNull + " OR " + RAW + " <> " + trimmed)
                ? RAW
                : "(CASE WHEN " + trimmed + isNull + " THEN NULL ELSE " + trimmed + " END)";
    }

    private Optional<String> number(String value, boolean commaMarks) {
        DecimalMark mark = spelling.decimalMark();
        if (mark != DecimalMark.COMMA && fits(value, PLAIN_NUMBER)) {
            return Optional.of(value);
        }
        boolean grouped = mark != DecimalMark.COMMA && fits(value, GROUPED_NUMBER);
        boolean comma = commaMarks && mark != DecimalMark.POINT && fits(value, COMMA_NUMBER);
        // Where commas separate fields, they don't also mark fractions.
        if (grouped && comma && separator != ',') {
            throw ambiguous("numbers whose comma could mark thousands or a fraction", "decimal_mark", "point or comma");
        }
        if (grouped) {
            return Optional.of("replace(" + value + ", ',', '')");
        }
        return comma
                ? Optional.of("replace(regexp_replace(" + value + ", '[^-+,\\deE]', '', 'g'), ',', '.')")
                : Optional.empty();
    }

    private Optional<String> timestamp(String value) {
        if (fits(value, ISO_TIMESTAMP)) {
            return Optional.of(value);
        }
        if (!fits(value, SPELLED_DATE)) {
            return Optional.empty();
        }
        if (fits(value, "\\d{4}\\D.*")) {
            return rewritten(value, "'%Y-%m-%d'");
        }
        Optional<String> named = rewritten(value, withYears(CLEAR_FORMATS));
        if (named.isPresent() || !fits(value, "\\d\\d?\\D\\d\\d?\\D(\\d\\d|\\d{4})(\\D.*)?")) {
            return named;
        }
        DateOrder order = spelling.dateOrder();
        Optional<String> dayFirst =
                order == DateOrder.MDY ? Optional.empty() : rewritten(value, withYears(List.of("%d-%m-")));
        Optional<String> monthFirst =
                order == DateOrder.DMY ? Optional.empty() : rewritten(value, withYears(List.of("%m-%d-")));
        // Dots go with the day first everywhere.
        if (dayFirst.isPresent()
                && monthFirst.isPresent()
                && !fits(value, "\\d+\\..*")
                && !none(dayFirst.get() + " <> " + monthFirst.get())) {
            throw ambiguous("dates that could have the day or the month first", "date_order", "dmy or mdy");
        }
        return dayFirst.or(() -> monthFirst);
    }

    /** Returns the values with their dates in ISO order, if these formats read them all. */
    private Optional<String> rewritten(String value, String formats) {
        String pattern = dialect.string(SPELLED_DATE);
        String date = "regexp_replace(regexp_extract(" + value + ", " + pattern + ", 1), '[-/., ]+', '-', 'g')";
        String sql = "rtrim(strftime(try_strptime(" + date + ", [" + formats + "]), '%Y-%m-%d ') || regexp_extract("
                + value + ", " + pattern + ", 2))";
        return none(value + " <> '' AND " + sql + " IS NULL")
                ? Optional.of("coalesce(" + sql + ", " + value + ")")
                : Optional.empty();
    }

    private static String withYears(List<String> formats) {
        return String.join(
                ", ",
                formats.stream()
                        .map(format -> "'" + format + "%y', '" + format + "%Y'")
                        .toList());
    }

    private static String truth(String value) {
        return "CASE WHEN lower(" + value + ") IN ('t', 'true') THEN '1' WHEN lower(" + value
                + ") IN ('f', 'false') THEN '0' ELSE " + value + " END";
    }

    /** The empty string fits any spelling, and stays as it is. */
    private boolean fits(String value, String pattern) {
        return none(value + " <> '' AND NOT regexp_full_match(" + value + ", " + dialect.string(pattern) + ")");
    }

    private boolean none(String condition) {
        return !probe.finds(condition, index);
    }

    private SnowshiftException ambiguous(String what, String key, String choices) {
        return SnowshiftException.failure("column " + name + " has " + what)
                .at(file)
                .hint("set " + key + " beside the file (for diff, --" + key.replace('_', '-') + ") to " + choices);
    }
}
