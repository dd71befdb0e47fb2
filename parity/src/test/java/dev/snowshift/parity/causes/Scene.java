package dev.snowshift.parity.causes;

import dev.snowshift.config.ColumnRules;
import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.result.Cause;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.value.Agreement;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Two small tables, paired by their first column and explained. */
final class Scene implements TableFacts, CheckContext {
    boolean copied;
    final List<Object[]> source = new ArrayList<>();
    final List<Object[]> target = new ArrayList<>();
    final List<ComparedColumn> fields = new ArrayList<>();
    int scans;

    /** Both sides start equal, with the keys 0 to {@code rows} - 1. */
    Scene(int rows) {
        fields.add(field("id", Kind.EXACT, true));
        for (int i = 0; i < rows; i++) {
            source.add(new Object[] {BigDecimal.valueOf(i)});
            target.add(new Object[] {BigDecimal.valueOf(i)});
        }
    }

    Scene with(String name, Kind kind, IntFunction<Object> both) {
        return with(name, kind, both, both);
    }

    Scene with(String name, Kind kind, IntFunction<Object> inSource, IntFunction<Object> inTarget) {
        fields.add(field(name, kind, false));
        append(source, inSource);
        append(target, inTarget);
        return this;
    }

    Scene masked() {
        fields.replaceAll(f -> new ComparedColumn(f.name(), f.key(), false, false, f.targetType(), f.agreement()));
        return this;
    }

    static ComparedColumn field(String name, Kind kind, boolean key) {
        return new ComparedColumn(
                name, key, true, false, ColumnType.of(kind), new Agreement(kind, kind, ColumnRules.NONE));
    }

    private static void append(List<Object[]> rows, IntFunction<Object> value) {
        for (int i = 0; i < rows.size(); i++) {
            Object[] row = Arrays.copyOf(rows.get(i), rows.get(i).length + 1);
            row[row.length - 1] = value.apply(i);
            rows.set(i, row);
        }
    }

    List<Cause> causes() {
        return explain().causes();
    }

    /** Each cause as kind:rows. */
    List<String> kinds() {
        return causes().stream().map(cause -> cause.kind() + ":" + cause.rows()).toList();
    }

    Explanation explain() {
        Explainer explainer = new Explainer(fields);
        Map<Object, Object[]> unpaired = new HashMap<>();
        source.forEach(row -> unpaired.put(row[0], row));
        Set<Object> seen = new HashSet<>();
        long changed = 0;
        long extra = 0;
        for (Object[] copy : target) {
            Object[] original = unpaired.remove(copy[0]);
            boolean repeats = !seen.add(copy[0]);
            if (original == null) {
                extra++;
                explainer.extra(i -> copy[i], repeats);
                continue;
            }
            List<Integer> columns = IntStream.range(0, copy.length)
                    .filter(i -> !fields.get(i).agreement().agree(original[i], copy[i]))
                    .boxed()
                    .toList();
            if (!columns.isEmpty()) {
                changed++;
                explainer.changed(i -> original[i], i -> copy[i], columns);
            }
        }
        unpaired.values().forEach(row -> explainer.missing(i -> row[i], false));
        long matched = target.size() - extra - changed;
        return explainer.explain(
                new Counts(source.size(), target.size(), matched, changed, unpaired.size(), extra, 0, 0),
                MatchedRows.NONE,
                this,
                this);
    }

    /** It counts hours and values. Buckets and segments are tested on real engines. */
    @Override
    public Optional<Census> census(CensusRequest request) {
        scans++;
        SortedMap<LocalDateTime, Long> hours = new TreeMap<>();
        request.hourColumn()
                .ifPresent(column -> source.stream()
                        .filter(row -> row[column] instanceof LocalDateTime)
                        .forEach(row -> hours.merge(
                                ((LocalDateTime) row[column]).truncatedTo(ChronoUnit.HOURS), 1L, Long::sum)));
        Map<Integer, Long> values = new HashMap<>();
        request.counted().forEach(column -> values.put(column, values(source, column)));
        return Optional.of(new Census(source.size(), hours, values, Map.of(), Map.of()));
    }

    @Override
    public Map<Integer, Long> knownSourceValues() {
        return Map.of();
    }

    @Override
    public OptionalLong targetValues(int column) {
        scans++;
        return OptionalLong.of(values(target, column));
    }

    private static long values(List<Object[]> rows, int column) {
        return rows.stream().filter(row -> row[column] != null).count();
    }

    @Override
    public List<String> ignored() {
        return List.of();
    }

    @Override
    public Optional<String> where() {
        return Optional.empty();
    }

    @Override
    public Optional<String> sourceSql(int column) {
        return Optional.of(fields.get(column).name());
    }

    @Override
    public boolean isTranslated() {
        return false;
    }

    @Override
    public boolean isCopied() {
        return copied;
    }

    @Override
    public boolean isUnique(List<Integer> columns) {
        scans++;
        return source.stream()
                        .map(row -> columns.stream().map(i -> row[i]).toList())
                        .distinct()
                        .count()
                == source.size();
    }

    @Override
    public Optional<String> referenceRule(int column, Map<Object, Object> targets) {
        return Optional.empty();
    }
}
