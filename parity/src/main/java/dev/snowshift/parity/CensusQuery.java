package dev.snowshift.parity;

import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.causes.Census;
import dev.snowshift.parity.causes.CensusRequest;
import dev.snowshift.parity.checks.Side;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.Field;
import dev.snowshift.parity.plan.OpenSide;
import dev.snowshift.parity.plan.ProfileSql;
import dev.snowshift.parity.value.Agreement;
import dev.snowshift.parity.value.PeriodCode;
import dev.snowshift.parity.value.Profile;
import dev.snowshift.parity.value.Role;
import dev.snowshift.parity.value.TimeText;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one statement that takes a {@link Census} of the source, under the side's conditions.
 *
 * <p>It groups the rows by all that was asked for at once, and then regroups those groups once for each question. That
 * is what GROUPING SETS would do, which not every engine has. No value of a segment is ever written into it.
 */
final class CensusQuery {
    private static final int WHOLE = 0;
    private static final int HOURS = 1;
    private static final int FIRST_SCALE = 2;
    private static final int FIRST_AGGREGATE = 5;

    /** With the profiles of more columns than this, a planner would sort the rows by their times before it groups them. */
    private static final int MOST_PROFILED_BESIDE_TIMES = 3;

    /** A census, the sums that were asked for by column, the value of the added subquery, the profiles by column, and how often the rows were read. */
    record Answer(
            Census census, Map<Integer, String> sums, OptionalLong added, Map<Integer, Profile> profiles, int passes) {}

    /** What each row gives, and how the rows of a group add that up. */
    private record Term(String value, UnaryOperator<String> aggregate) {}

    private static final Term ROWS = new Term("1", name -> "COUNT(*)");

    private final CheckPlan plan;
    private final OpenSide side;
    private final CensusRequest request;
    private final Map<Integer, Long> knownValues;
    private final List<Integer> counted;
    private final List<Integer> summed;
    private final ProfileSql profile;
    private final List<CensusRequest.Scale> scales;
    /** The questions that each pass over the rows answers. */
    private final List<List<Integer>> passes;

    private final Map<String, String> keys = new LinkedHashMap<>();
    private final Map<Integer, Set<String>> keysByQuestion = new HashMap<>();
    private final Map<Integer, String> labels = new TreeMap<>(Map.of(WHOLE, "''"));
    private final Map<Integer, String> buckets = new TreeMap<>(Map.of(WHOLE, "0"));

    /** {@code knownValues} are counts that need not be asked for again. Those of the {@code profiled} columns come with their profiles. */
    CensusQuery(
            CheckPlan plan,
            CensusRequest request,
            Map<Integer, Long> knownValues,
            List<Integer> summed,
            List<Integer> profiled) {
        this.knownValues = knownValues;
        this.counted = request.counted().stream()
                .filter(column -> !knownValues.containsKey(column) && !profiled.contains(column))
                .toList();
        this.plan = plan;
        this.profile = new ProfileSql(plan, Role.SOURCE, profiled);
        this.side = plan.side(Role.SOURCE);
        this.request = request;
        this.summed = summed;
        this.scales = request.scales().stream()
                .filter(scale ->
                        isOrdered(scale.column()) && scale.laterThan().stream().allMatch(this::isOrdered))
                .toList();
        request.hourColumn().stream()
                .mapToObj(column -> isTime(column) ? hour(field(column)) : Optional.of(field(column)))
                .flatMap(Optional::stream)
                .forEach(hour -> labels.put(HOURS, side.dialect().text(key(HOURS, hour.sql()), hour.type())));
        for (int i = 0; i < scales.size(); i++) {
            CensusRequest.Scale scale = scales.get(i);
            Field field = field(scale.column());
            // The rows are grouped by this date in any case, so its buckets can be found once for each day.
            boolean byDay = keys.containsKey(field.sql()) && scale.laterThan().isEmpty();
            buckets.put(
                    FIRST_SCALE + i,
                    byDay ? search(scale, key(FIRST_SCALE + i, field.sql())) : key(FIRST_SCALE + i, bucket(scale)));
        }
        List<Integer> ofTimes = Stream.concat(labels.keySet().stream(), buckets.keySet().stream())
                .filter(question -> question != WHOLE)
                .toList();
        this.passes = passes(ofTimes, addSegments(), profiled.size());
    }

    /** Adds a question for each segment's column, and returns them by pass. */
    private List<List<Integer>> addSegments() {
        Optional<CensusRequest.Scale> scale = request.segmentScale().filter(scales::contains);
        Map<Integer, String> values = new LinkedHashMap<>();
        for (int i = 0; i < request.segments().size(); i++) {
            int question = FIRST_SCALE + scales.size() + i;
            Field field = field(request.segments().get(i));
            // A collation may group texts that differ. Numbers are grouped as they are, which spares printing each.
            boolean asItIs = field.type().kind() == Kind.EXACT || field.type().kind() == Kind.BOOLEAN;
            String value = asItIs ? field.sql() : side.dialect().text(field.sql(), field.type());
            values.put(question, value);
            labels.put(
                    question, asItIs ? side.dialect().text(key(question, value), field.type()) : key(question, value));
            scale.ifPresent(along -> buckets.put(question, key(question, bucket(along))));
        }
        return SegmentPasses.of(
                plan, values, scale.map(along -> along.cuts().size() + 1).orElse(1));
    }

    /** Times and segments together make nearly a group for each row, so in a large table the times get a pass of their own. */
    private List<List<Integer>> passes(List<Integer> ofTimes, List<List<Integer>> ofSegments, int profiled) {
        List<List<Integer>> all = new ArrayList<>(ofSegments);
        List<Integer> first = new ArrayList<>(all.get(0));
        boolean apart = SegmentPasses.areWorthPlanning(plan)
                && !ofTimes.isEmpty()
                && (!first.isEmpty() || profiled > MOST_PROFILED_BESIDE_TIMES);
        if (apart) {
            all.add(ofTimes);
        } else {
            first.addAll(ofTimes);
        }
        first.add(WHOLE);
        all.set(0, first);
        return all;
    }

    /** {@code added} is a query for one number, which is then spared a statement of its own. */
    Answer run(Optional<String> added) {
        SortedMap<LocalDateTime, Long> hours = new TreeMap<>();
        Map<Integer, Long> values = new HashMap<>(knownValues);
        Map<Integer, String> sums = new HashMap<>();
        Map<CensusRequest.Scale, SortedMap<Integer, Long>> byScale = new HashMap<>();
        scales.forEach(scale -> byScale.put(scale, new TreeMap<>()));
        Map<Integer, Map<Optional<Object>, SortedMap<Integer, Long>>> segments = new HashMap<>();
        long[] rowsAndAdded = {0, -1};
        Map<Integer, Profile> profiles = new HashMap<>();
        side.session().stream(sql(added), row -> {
            int question = row.getInt(1);
            String label = row.getString(2);
            // NULL is read as 0, the bucket below every cut.
            int bucket = row.getInt(3);
            long rows = row.getLong(4);
            if (question == WHOLE) {
                int at = FIRST_AGGREGATE;
                for (int column : counted) {
                    values.put(column, row.getLong(at++));
                }
                for (int column : summed) {
                    sums.put(column, Objects.requireNonNullElse(row.getString(at++), "0"));
                }
                rowsAndAdded[0] = rows;
                rowsAndAdded[1] = added.isPresent() ? row.getLong(at++) : -1;
                profiles.putAll(profile.read(row, at));
            } else if (question == HOURS) {
                LocalDateTime hour = label == null ? null : hourOf(label);
                if (hour != null && !hour.equals(LocalDateTime.MAX) && !hour.equals(LocalDateTime.MIN)) {
                    hours.merge(hour, rows, Long::sum);
                }
            } else if (question < FIRST_SCALE + scales.size()) {
                Objects.requireNonNull(byScale.get(scales.get(question - FIRST_SCALE)))
                        .merge(bucket, rows, Long::sum);
            } else {
                int column = request.segments().get(question - FIRST_SCALE - scales.size());
                Agreement agreement = plan.pairs().get(column).agreement();
                Optional<Object> value = Optional.ofNullable(label)
                        .map(text -> agreement.identity(Role.SOURCE, agreement.parse(Role.SOURCE, text)));
                segments.computeIfAbsent(column, first -> new HashMap<>())
                        .computeIfAbsent(value, first -> new TreeMap<>())
                        .merge(bucket, rows, Long::sum);
            }
        });
        profiles.forEach((column, taken) -> values.put(column, taken.values()));
        values.keySet().retainAll(request.counted());
        segments.values().removeIf(byValue -> byValue.size() > Census.MOST_SEGMENTS);
        return new Answer(
                new Census(rowsAndAdded[0], hours, values, byScale, segments),
                sums,
                rowsAndAdded[1] < 0 ? OptionalLong.empty() : OptionalLong.of(rowsAndAdded[1]),
                profiles,
                passes.size());
    }

    private String sql(Optional<String> added) {
        List<Term> terms = new ArrayList<>(List.of(ROWS));
        counted.forEach(column -> terms.add(new Term(side.countable(field(column)), name -> "COUNT(" + name + ")")));
        summed.forEach(column -> terms.add(new Term(side.typed(field(column)), name -> side.sum(field(column), name))));
        List<String> names =
                IntStream.range(0, terms.size()).mapToObj(CensusQuery::name).toList();
        String repeated = passes.stream()
                .map(asked -> pass(asked, asked.contains(WHOLE) ? terms : List.of(ROWS), names.size()))
                .collect(Collectors.joining(" UNION ALL "));
        String answers = "SELECT question, segment_value, bucket, " + list(names.size(), i -> "SUM(" + name(i) + ")")
                + profile.combined()
                + ", COUNT(*) OVER (PARTITION BY question) AS answer_rows FROM (" + repeated
                + ") each_question GROUP BY question, segment_value, bucket";
        int most = Census.MOST_SEGMENTS
                * (request.segmentScale().map(scale -> scale.cuts().size()).orElse(0) + 2);
        return "SELECT question, segment_value, bucket, " + String.join(", ", names)
                + added.map(sql -> ", (" + sql + ")").orElse("") + profile.texts() + " FROM (" + answers
                + ") answers WHERE answer_rows <= CASE WHEN question = " + HOURS + " THEN " + Census.MOST_HOURS
                + " ELSE " + most + " END";
    }

    /** Groups the rows by all that these questions ask for, and gives each group once for each of them. */
    private String pass(List<Integer> asked, List<Term> terms, int width) {
        boolean whole = asked.contains(WHOLE);
        Map<Integer, String> ownLabels = new TreeMap<>(labels);
        Map<Integer, String> ownBuckets = new TreeMap<>(buckets);
        Stream.of(ownLabels, ownBuckets)
                .forEach(choices ->
                        choices.keySet().removeIf(question -> question != WHOLE && !asked.contains(question)));
        Map<String, String> own = new LinkedHashMap<>(keys);
        own.values()
                .removeIf(key -> asked.stream()
                        .noneMatch(question ->
                                keysByQuestion.getOrDefault(question, Set.of()).contains(key)));
        String list = Stream.concat(
                        own.entrySet().stream().map(key -> key.getKey() + " AS " + key.getValue()),
                        IntStream.range(0, terms.size())
                                .mapToObj(i -> terms.get(i).value() + " AS " + name(i)))
                .collect(Collectors.joining(", "));
        String rows = side.select(
                list + (whole ? profile.values() : ""),
                plan.lateness().map(late -> late.mark(Role.SOURCE) + " IS NULL").stream()
                        .toArray(String[]::new));
        String by = String.join(", ", own.values());
        String sums =
                list(terms.size(), i -> terms.get(i).aggregate().apply(name(i))) + (whole ? profile.aggregates() : "");
        String groups = own.isEmpty()
                ? "SELECT " + sums + " FROM (" + rows + ") kept"
                : "SELECT " + by + ", " + sums + " FROM (" + rows + ") kept GROUP BY " + by;
        String questions = asked.stream()
                .map(question -> side.dialect().selectOnce(question + " AS question"))
                .collect(Collectors.joining(" UNION ALL "));
        return "SELECT question, " + byQuestion(ownLabels) + " AS segment_value, " + byQuestion(ownBuckets)
                + " AS bucket, "
                + IntStream.range(0, width)
                        .mapToObj(i -> i < terms.size() ? name(i) : "NULL")
                        .collect(Collectors.joining(", "))
                + (whole ? profile.aggregatesWhere("question = " + WHOLE) : profile.nulls())
                + " FROM (" + groups + ") joint CROSS JOIN (" + questions + ") questions";
    }

    private static String list(int count, IntFunction<String> term) {
        return IntStream.range(0, count)
                .mapToObj(i -> term.apply(i) + " AS " + name(i))
                .collect(Collectors.joining(", "));
    }

    private static String name(int term) {
        return "snowshift_sum_" + term;
    }

    private static String byQuestion(Map<Integer, String> choices) {
        return choices.entrySet().stream()
                .map(choice -> " WHEN " + choice.getKey() + " THEN " + choice.getValue())
                .collect(Collectors.joining("", "CASE question", " END"));
    }

    /** Returns the name under which the rows are grouped by an expression. */
    private String key(int question, String sql) {
        String name = keys.computeIfAbsent(sql, first -> "snowshift_key_" + keys.size());
        keysByQuestion.computeIfAbsent(question, first -> new HashSet<>()).add(name);
        return name;
    }

    private String bucket(CensusRequest.Scale scale) {
        String bucket = search(scale, side.typed(field(scale.column())));
        return scale.laterThan().isEmpty()
                ? bucket
                : "CASE WHEN " + side.typed(field(scale.column())) + " > "
                        + side.typed(field(scale.laterThan().getAsInt())) + " THEN " + bucket + " ELSE 0 END";
    }

    /** Unless many rows are missing, each bucket has about twice the rows of the next, so trying them in turn is the quicker. */
    private String search(CensusRequest.Scale scale, String value) {
        List<Long> cuts = scale.cuts();
        return request.segmentScale().isPresent()
                ? search(scale, value, 0, cuts.size())
                : IntStream.range(0, cuts.size())
                        .mapToObj(i -> " WHEN " + value + " < " + literal(scale.column(), cuts.get(i)) + " THEN " + i)
                        .collect(Collectors.joining(
                                "", "CASE WHEN " + value + " IS NULL THEN 0", " ELSE " + cuts.size() + " END"));
    }

    /** Returns a binary search among these buckets. NULL falls into the lowest. */
    private String search(CensusRequest.Scale scale, String value, int lowest, int highest) {
        if (lowest == highest) {
            return String.valueOf(lowest);
        }
        int middle = (lowest + highest + 1) / 2;
        return "CASE WHEN " + value + " >= "
                + literal(scale.column(), scale.cuts().get(middle - 1)) + " THEN "
                + search(scale, value, middle, highest) + " ELSE " + search(scale, value, lowest, middle - 1) + " END";
    }

    private String literal(int column, long cut) {
        if (!isTime(column)) {
            return String.valueOf(cut);
        }
        Kind kind = field(column).type().kind() == Kind.INSTANT ? Kind.INSTANT : Kind.TIMESTAMP;
        return side.dialect().literal(kind, TimeText.format(CensusRequest.Scale.time(cut)));
    }

    private boolean isTime(int column) {
        return plan.pairs().get(column).agreement().kind(Role.SOURCE).isDateOrTimestamp();
    }

    private @Nullable LocalDateTime hourOf(String label) {
        int column = request.hourColumn().orElseThrow();
        return isTime(column)
                ? TimeText.timestamp(label)
                : PeriodCode.start(plan.pairs().get(column).name(), label);
    }

    /** A database's text is compared as a number or a time beside one, but can't be ordered as one. */
    private boolean isOrdered(int column) {
        return side.holds(field(column), plan.pairs().get(column).agreement().kind(Role.SOURCE));
    }

    /** Returns a time column's value, cut to the hour. A CSV file's times are text. */
    private Optional<Field> hour(Field field) {
        Dialect dialect = side.dialect();
        String time;
        if (field.type().kind() == Kind.DATE) {
            return Optional.of(field);
        } else if (field.type().kind().isDateOrTimestamp()) {
            time = field.type().kind() == Kind.INSTANT ? dialect.utc(field.sql()) : field.sql();
        } else if (Side.connectionOf(side.side()) == null) {
            time = dialect.utc("TRY_CAST(" + field.sql() + " AS TIMESTAMPTZ)");
        } else {
            return Optional.empty();
        }
        return Optional.of(new Field(field.name(), dialect.truncate(time, "hour"), ColumnType.of(Kind.TIMESTAMP)));
    }

    private Field field(int column) {
        return plan.pairs().get(column).source();
    }
}
