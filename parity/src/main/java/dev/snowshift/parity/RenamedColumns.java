package dev.snowshift.parity;

import dev.snowshift.config.support.Amounts;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Kind;
import dev.snowshift.connections.duckdb.CsvColumn;
import dev.snowshift.parity.causes.RuleYaml;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.ColumnPair;
import dev.snowshift.parity.plan.Field;
import dev.snowshift.parity.plan.OpenSide;
import dev.snowshift.parity.result.Cause;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.result.SchemaDifference;
import dev.snowshift.parity.value.Agreement;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the target's names for the columns that it seems to lack, by comparing the values of the first rows. */
final class RenamedColumns {
    private static final int ROWS = 2000;
    private static final int MOST_COLUMNS = 20;

    private final CheckPlan plan;
    private final List<ColumnPair> key;
    private final Both<List<Field>> lone;

    private RenamedColumns(CheckPlan plan) {
        this.plan = plan;
        this.key = plan.pairs().stream()
                .filter(pair -> pair.key() && pair.agreement().kind(Role.SOURCE) != Kind.JSON)
                .toList();
        this.lone = Both.of(this::lone);
    }

    /** It asks nothing of the databases unless each side has a column that the other lacks. */
    static List<Cause> find(CheckPlan plan, Counts counts) {
        RenamedColumns search = new RenamedColumns(plan);
        if (search.lone.source().isEmpty()
                || search.lone.target().isEmpty()
                || counts.matched() + counts.changed() == 0) {
            return List.of();
        }
        return PlanContext.attempt(plan, () -> Optional.of(search.compare(plan.onBothSides(search::read), counts)))
                .orElse(List.of());
    }

    private List<Field> lone(Role role) {
        OpenSide side = plan.side(role);
        SchemaDifference.Kind wanted =
                role.pick(SchemaDifference.Kind.ONLY_IN_SOURCE, SchemaDifference.Kind.ONLY_IN_TARGET);
        Set<String> names = plan.pairing().schema().stream()
                .filter(found -> found.kind() == wanted)
                .map(SchemaDifference::column)
                .collect(Collectors.toSet());
        return side.columns().stream()
                .filter(column -> names.contains(column.name()))
                .limit(MOST_COLUMNS)
                .map(column -> new Field(
                        column.name(),
                        side.untypedColumn(column.name())
                                .map(CsvColumn::text)
                                .orElseGet(() -> side.dialect().quote(column.name())),
                        column.type()))
                .toList();
    }

    /** Returns the lone columns' texts by the key. A key that repeats is left out. */
    private Map<List<@Nullable Object>, List<Optional<String>>> read(Role role) {
        OpenSide side = plan.side(role);
        Dialect dialect = side.dialect();
        List<Field> fields = Stream.concat(key.stream().map(pair -> pair.field(role)), lone.get(role).stream())
                .toList();
        String sql = side.select(fields.stream()
                        .map(field -> dialect.selectable(field.sql(), field.type()))
                        .collect(Collectors.joining(", ")))
                + (key.isEmpty()
                        ? ""
                        : key.stream()
                                .map(pair -> side.typed(pair.field(role)))
                                .collect(Collectors.joining(", ", " ORDER BY ", "")));
        Map<List<@Nullable Object>, List<Optional<String>>> rows = new HashMap<>();
        side.session().stream(dialect.firstRows(sql, ROWS), row -> {
            List<@Nullable Object> identity = new ArrayList<>();
            List<Optional<String>> texts = new ArrayList<>();
            for (int i = 0; i < fields.size(); i++) {
                byte[] cell = dialect.read(row, i + 1, fields.get(i).type());
                if (i < key.size()) {
                    identity.add(key.get(i).identity(role, cell));
                } else {
                    texts.add(Optional.ofNullable(cell).map(bytes -> new String(bytes, StandardCharsets.UTF_8)));
                }
            }
            rows.merge(identity, texts, (one, other) -> List.of());
        });
        plan.scans().add(role, "the first rows of the columns that the other side lacks");
        rows.values().removeIf(List::isEmpty);
        return rows;
    }

    private List<Cause> compare(Both<Map<List<@Nullable Object>, List<Optional<String>>>> rows, Counts counts) {
        List<Both<List<Optional<String>>>> pairs = rows.source().entrySet().stream()
                .filter(row -> rows.target().containsKey(row.getKey()))
                .map(row -> new Both<>(row.getValue(), rows.target().getOrDefault(row.getKey(), List.of())))
                .toList();
        List<Cause> causes = new ArrayList<>();
        Set<Integer> taken = new HashSet<>();
        for (int i = 0; i < lone.source().size(); i++) {
            for (int j = 0; j < lone.target().size(); j++) {
                long agreeing = taken.contains(j) ? 0 : agreeing(pairs, i, j);
                if (agreeing > 0) {
                    taken.add(j);
                    causes.add(cause(
                            lone.source().get(i).name(), lone.target().get(j).name(), agreeing, pairs.size(), counts));
                    break;
                }
            }
        }
        return causes;
    }

    /** Returns 0 unless nearly all pairs agree, and far more than would if the rows were shuffled. */
    private long agreeing(List<Both<List<Optional<String>>>> pairs, int source, int target) {
        Agreement agreement = Agreement.plain(
                lone.source().get(source).type().kind(),
                lone.target().get(target).type().kind());
        Map<Optional<String>, Long> agreeing = pairs.stream()
                .filter(pair -> agreement.agree(
                        pair.source()
                                .get(source)
                                .map(text -> agreement.parse(Role.SOURCE, text))
                                .orElse(null),
                        pair.target()
                                .get(target)
                                .map(text -> agreement.parse(Role.TARGET, text))
                                .orElse(null)))
                .collect(Collectors.groupingBy(pair -> pair.source().get(source), Collectors.counting()));
        long all = agreeing.values().stream().mapToLong(Long::longValue).sum();
        long telling = pairs.size() == 1
                ? all
                : all
                        - agreeing.values().stream()
                                .max(Comparator.naturalOrder())
                                .orElse(0L);
        return telling > 0 && telling >= 10 * (pairs.size() - all) ? all : 0;
    }

    private static Cause cause(String column, String target, long agreeing, long tried, Counts counts) {
        boolean unnamed = target.contains("(") || column.equals("?column?");
        return new Cause(
                column,
                "renamed_column",
                counts.matched() + counts.changed(),
                column + " seems to be called " + target + " in the target: they agree on "
                        + (agreeing == tried ? "all " : Amounts.number(agreeing) + " of the ")
                        + Amounts.count(tried, "row") + " that " + (tried == 1 ? "was" : "were") + " tried."
                        + (unnamed
                                ? " The warehouses name a column with no alias differently. See the translation rule column-name."
                                : ""),
                RuleYaml.column(column, "target: " + RuleYaml.scalar(target)));
    }
}
