package dev.snowshift.parity.plan;

import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.value.Profile;
import dev.snowshift.parity.value.Role;
import dev.snowshift.parity.value.TimeText;
import dev.snowshift.parity.value.Values;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The aggregates that give some columns' profiles, for a query that reads the side's rows anyway. */
public final class ProfileSql {
    /**
     * One aggregate.
     *
     * @param combiner the function that makes the whole's from those of its groups
     * @param time its type, if it is a time
     */
    private record Term(
            String aggregate, String combiner, @Nullable ColumnType time) {}

    private final OpenSide side;
    /** The name of each expression that is aggregated. */
    private final Map<String, String> inputs = new LinkedHashMap<>();

    private final List<Term> terms = new ArrayList<>();
    /** By column, how many of a count, a least value, a greatest value and a sum it has. */
    private final Map<Integer, Integer> widths = new LinkedHashMap<>();

    public ProfileSql(CheckPlan plan, Role role, List<Integer> columns) {
        this.side = plan.side(role);
        for (int column : columns) {
            ColumnPair pair = plan.pairs().get(column);
            Field field = pair.field(role);
            Kind kind = pair.agreement().kind(role);
            int first = terms.size();
            terms.add(new Term("COUNT(" + input(side.countable(field)) + ")", "SUM", null));
            boolean number = (kind == Kind.EXACT || kind.isFloat()) && side.holds(field, kind);
            if (number || field.type().kind().isDateOrTimestamp()) {
                ColumnType time = number ? null : field.type();
                terms.add(new Term("MIN(" + input(side.typed(field)) + ")", "MIN", time));
                terms.add(new Term("MAX(" + input(side.typed(field)) + ")", "MAX", time));
            }
            // Keys are not amounts.
            if (number && !(pair.identifies() && plan.pairing().hasKey())) {
                terms.add(new Term(side.sum(field, input(side.typed(field))), "SUM", null));
            }
            widths.put(column, terms.size() - first);
        }
    }

    public boolean isEmpty() {
        return terms.isEmpty();
    }

    /** Returns each row's part, to add to a select list. So do the methods below. */
    public String values() {
        return inputs.entrySet().stream()
                .map(input -> ", " + input.getKey() + " AS " + input.getValue())
                .collect(Collectors.joining());
    }

    /** Passes each row's part on. */
    public String valueNames() {
        return inputs.values().stream().map(name -> ", " + name).collect(Collectors.joining());
    }

    /** Aggregates the rows' parts. */
    public String aggregates() {
        return list(i -> terms.get(i).aggregate() + " AS " + name(i));
    }

    /** Passes the aggregates on for the groups that meet a condition. */
    public String aggregatesWhere(String condition) {
        return list(i -> "CASE WHEN " + condition + " THEN " + name(i) + " END AS " + name(i));
    }

    public String nulls() {
        return list(i -> "NULL");
    }

    /** Combines the aggregates of several groups. */
    public String combined() {
        return list(i -> terms.get(i).combiner() + "(" + name(i) + ") AS " + name(i));
    }

    /** Returns what {@link #read} takes, from a query that has the aggregates. */
    public String texts() {
        return list(i -> text(i, name(i)));
    }

    /** Returns what {@link #read} takes, in the groups that meet a condition, for all the groups together. */
    public String textsOfAllGroups(String condition) {
        return list(i -> "CASE WHEN " + condition + " THEN "
                + text(i, terms.get(i).combiner() + "(" + terms.get(i).aggregate() + ") OVER ()") + " END");
    }

    /** Returns the profiles by column, or none if this row does not carry them. */
    public Map<Integer, Profile> read(ResultSet row, int first) throws SQLException {
        Map<Integer, Profile> profiles = new LinkedHashMap<>();
        int at = 0;
        for (Map.Entry<Integer, Integer> column : widths.entrySet()) {
            @Nullable Object[] parts = new Object[4];
            for (int i = 0; i < column.getValue(); i++, at++) {
                parts[i] = value(terms.get(at), row.getString(first + at));
            }
            if (!(parts[0] instanceof BigDecimal count)) {
                return Map.of();
            }
            profiles.put(
                    column.getKey(),
                    count.signum() == 0
                            ? Profile.EMPTY
                            : new Profile(count.longValue(), (BigDecimal) parts[3], parts[1], parts[2]));
        }
        return profiles;
    }

    private static @Nullable Object value(Term term, @Nullable String text) {
        if (text == null || term.time() != null) {
            return text == null ? null : TimeText.timestamp(text);
        }
        return Values.decimal(Values.parse(Kind.EXACT, text));
    }

    private String text(int term, String sql) {
        ColumnType time = terms.get(term).time();
        return time == null ? sql : side.dialect().text(sql, time);
    }

    private String input(String sql) {
        return inputs.computeIfAbsent(sql, first -> "snowshift_value_" + inputs.size());
    }

    private static String name(int term) {
        return "snowshift_profile_" + term;
    }

    private String list(IntFunction<String> item) {
        return IntStream.range(0, terms.size())
                .mapToObj(i -> ", " + item.apply(i))
                .collect(Collectors.joining());
    }
}
