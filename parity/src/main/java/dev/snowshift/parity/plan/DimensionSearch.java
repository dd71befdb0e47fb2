package dev.snowshift.parity.plan;

import dev.snowshift.config.support.ColumnNameHints;
import dev.snowshift.connections.Column;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Kind;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.Table;
import dev.snowshift.connections.TableLookup;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for the dimension that a renumbered reference points to, by its name, and tests it on both sides' values. */
public final class DimensionSearch {
    private static final int MOST_VALUES = 200;
    private static final int MOST_COLUMNS = 6;

    private final CheckPlan plan;
    private final ColumnPair pair;

    public DimensionSearch(CheckPlan plan, int column) {
        this.plan = plan;
        this.pair = plan.pairs().get(column);
    }

    /** A dimension's name in the source, and its natural key. */
    public record Found(String table, String by) {}

    /** {@code targets} gives the target's surrogate key for each of some of the source's. */
    public Optional<Found> find(Map<Object, Object> targets) {
        Table own = plan.side(Role.SOURCE).table();
        if (own == null
                || plan.side(Role.TARGET).table() == null
                || pair.agreement().rules().references() != null) {
            return Optional.empty();
        }
        List<Both<String>> keys = targets.entrySet().stream()
                .limit(MOST_VALUES)
                .map(key -> new Both<>(text(key.getKey()), text(key.getValue())))
                .toList();
        List<String> words = List.of(pair.name()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^sk_|_[a-z]+$", "")
                .split("_"));
        // A reference may start with its role, as ship_customer_sk does.
        return IntStream.range(0, words.size())
                .mapToObj(first -> String.join("_", words.subList(first, words.size())))
                .filter(stem -> stem.matches("\\w+"))
                .flatMap(stem -> Stream.of("dim_%s", "dim_%ss", "%s_dim", "d_%s", "%ss", "%s")
                        .map(form -> form.replace("%s", stem)))
                .filter(name -> !name.equalsIgnoreCase(own.name().table()))
                .flatMap(name -> test(own.name().schema() + "." + name, keys).stream())
                .findFirst();
    }

    private Optional<Found> test(String name, List<Both<String>> keys) {
        Both<Optional<Table>> tables = Both.of(role -> TableLookup.find(
                plan.side(role).session(),
                role.pick(name, plan.check().project().names().target(name))));
        if (tables.source().isEmpty() || tables.target().isEmpty()) {
            return Optional.empty();
        }
        Both<List<Column>> columns = Both.of(role -> session(role)
                .columns(session(role).catalog().from(tables.get(role).orElseThrow())));
        Both<Optional<Column>> surrogates = Both.of(role ->
                Dimension.surrogate(session(role), tables.get(role).orElseThrow(), columns.get(role), pair.name()));
        List<String> candidates = columns.source().stream()
                .filter(column -> !Optional.of(column).equals(surrogates.source())
                        && column.type().kind() != Kind.JSON
                        && !column.type().kind().isFloat())
                .map(Column::name)
                .filter(column -> Dimension.find(columns.target(), column).isPresent())
                .sorted(Comparator.comparing(column -> !ColumnNameHints.isKey(column)))
                .limit(MOST_COLUMNS)
                .toList();
        if (surrogates.source().isEmpty() || surrogates.target().isEmpty() || candidates.isEmpty()) {
            return Optional.empty();
        }
        Both<Map<String, List<String>>> rows = Both.of(role -> read(
                role,
                tables.get(role).orElseThrow(),
                surrogates.get(role).orElseThrow(),
                candidates.stream()
                        .map(column -> Dimension.find(columns.get(role), column).orElseThrow())
                        .toList(),
                keys.stream().map(key -> key.get(role)).toList()));
        return IntStream.range(0, candidates.size())
                .filter(i -> tellsApart(i, keys, rows))
                .mapToObj(i -> new Found(name, candidates.get(i)))
                .findFirst();
    }

    /** The versions of one row share a natural key, but a column that most rows share would forgive shuffled references. */
    private static boolean tellsApart(int column, List<Both<String>> keys, Both<Map<String, List<String>>> rows) {
        Set<String> agreeing = new HashSet<>();
        int pairs = 0;
        for (Both<String> key : keys) {
            List<String> source = rows.source().get(key.source());
            List<String> target = rows.target().get(key.target());
            if (source != null && target != null && source.get(column).equals(target.get(column))) {
                agreeing.add(source.get(column));
                pairs++;
            }
        }
        return pairs >= 0.98 * keys.size() && 2 * agreeing.size() > pairs;
    }

    private Map<String, List<String>> read(
            Role role, Table table, Column key, List<Column> columns, List<String> wanted) {
        Dialect dialect = session(role).dialect();
        Function<Column, String> text = column -> dialect.text(dialect.quote(column.name()), column.type());
        String sql = "SELECT "
                + Stream.concat(Stream.of(key), columns.stream()).map(text).collect(Collectors.joining(", "))
                + " FROM " + session(role).catalog().from(table) + " WHERE " + text.apply(key) + " IN ("
                + wanted.stream().map(dialect::string).collect(Collectors.joining(", ")) + ")";
        Map<String, List<String>> rows = new HashMap<>();
        session(role).stream(sql, row -> {
            List<String> values = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
                values.add(Objects.toString(row.getString(i + 2), ""));
            }
            rows.put(row.getString(1), values);
        });
        return rows;
    }

    private Session session(Role role) {
        return plan.side(role).session();
    }

    private static String text(Object key) {
        return key instanceof BigDecimal number ? number.toPlainString() : key.toString();
    }
}
