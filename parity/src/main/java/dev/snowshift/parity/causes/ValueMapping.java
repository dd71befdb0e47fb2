package dev.snowshift.parity.causes;

import dev.snowshift.config.support.Amounts;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.value.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Values that were replaced by others wherever they stood. */
final class ValueMapping implements Detector {
    private static final int MOST_IN_A_RULE = 20;
    private static final int MOST_NAMED = 3;
    private static final int FEWEST_ROWS = Share.FEWEST_IN_A_PATTERN;

    private record Mapping(ValueChange change, long count) {}

    /** Returns whether the source's count of each value may bear out a mapping, and so is worth taking. */
    static boolean isPossible(ColumnEvidence evidence) {
        return mappings(
                        evidence,
                        value -> value.isEmpty()
                                ? OptionalLong.empty()
                                : OptionalLong.of(evidence.table().source().leastRowsWith(evidence.column(), value)))
                .stream()
                .anyMatch(mapping -> mapping.count() >= FEWEST_ROWS);
    }

    /** Returns the commonest first. {@code inSource} gives a value's rows, by its identity. */
    private static List<Mapping> mappings(ColumnEvidence evidence, Function<Optional<Object>, OptionalLong> inSource) {
        ComparedColumn field = evidence.field();
        if (StaleRows.isVersion(field) || field.sourceKind() == Kind.JSON) {
            return List.of();
        }
        Map<Optional<Object>, List<ValueChange>> bySource = new LinkedHashMap<>();
        for (ValueChange change : evidence.unexplained()) {
            bySource.computeIfAbsent(
                            Optional.ofNullable(field.agreement().identity(Role.SOURCE, change.source())),
                            first -> new ArrayList<>())
                    .add(change);
            if (bySource.size() > Census.MOST_SEGMENTS) {
                return List.of();
            }
        }
        return bySource.entrySet().stream()
                .filter(value -> value.getValue().size() > 1)
                .flatMap(value -> mapping(evidence, inSource.apply(value.getKey()), value.getValue()).stream())
                .sorted(Comparator.comparingLong(Mapping::count).reversed())
                .toList();
    }

    @Override
    public void examine(ColumnEvidence evidence) {
        ComparedColumn field = evidence.field();
        List<Mapping> mappings =
                mappings(evidence, value -> evidence.table().source().rowsWith(evidence.column(), value));
        long found = mappings.stream().mapToLong(Mapping::count).sum();

        boolean oneTarget = mappings.size() > 1
                && mappings.stream()
                                .map(mapping -> mapping.change().target())
                                .distinct()
                                .count()
                        == 1;
        boolean overwritten = oneTarget
                && (evidence.isMostOfTheColumn(found)
                        || mappings.get(0).change().target() == null);
        boolean labels = field.sourceKind().isText();
        if (found < FEWEST_ROWS
                || overwritten
                || (!labels && mappings.size() > MOST_IN_A_RULE)
                || mappings.stream().noneMatch(mapping -> mapping.count() >= FEWEST_ROWS)) {
            return;
        }
        Set<ValueChange> mapped = mappings.stream().map(Mapping::change).collect(Collectors.toSet());
        evidence.claim(
                change -> mapped.contains(change.values()),
                CauseWording.of("value_mapping", describe(field, mappings))
                        .because("look for a CASE, a lookup or a cast that differs")
                        .acceptedBy(rule(field, mappings)));
    }

    private static Optional<Mapping> mapping(
            ColumnEvidence evidence, OptionalLong inSource, List<ValueChange> changes) {
        ValueChange usual = TrialItems.commonest(changes, ValueChange::values).orElseThrow();
        long count =
                changes.stream().filter(change -> change.values().equals(usual)).count();

        // Rows that the target lacks have the value too.
        double paired = Math.min(
                1,
                (double) evidence.table().pairedRows()
                        / Math.max(1, evidence.table().source().rows()));
        boolean everywhere =
                inSource.isPresent() && (double) evidence.rows(count) >= 0.9 * paired * (double) inSource.getAsLong();
        return everywhere && count >= 0.95 * changes.size() ? Optional.of(new Mapping(usual, count)) : Optional.empty();
    }

    private static String describe(ComparedColumn field, List<Mapping> mappings) {
        List<String> named = mappings.stream()
                .limit(MOST_NAMED)
                .flatMap(mapping -> field
                        .label(mapping.change().source())
                        .flatMap(from -> field.label(mapping.change().target()).map(to -> from + " to " + to))
                        .stream())
                .toList();
        int more = mappings.size() - named.size();
        return named.isEmpty()
                ? "has " + Amounts.count(more, "value") + " replaced throughout"
                : "went from " + String.join(", from ", named)
                        + (more == 0 ? "" : ", and likewise for " + Amounts.count(more, "more value") + ",");
    }

    private static @Nullable String rule(ComparedColumn field, List<Mapping> mappings) {
        List<String> entries = new ArrayList<>();
        List<String> rules = new ArrayList<>();
        for (Mapping mapping : mappings) {
            ValueChange change = mapping.change();
            Optional<String> from = field.label(change.source()).map(RuleYaml::scalar);
            Optional<String> to = field.label(change.target()).map(RuleYaml::scalar);
            if (from.isEmpty() || to.isEmpty()) {
                return null;
            } else if (change.source() == null || change.target() == null) {
                rules.add("null_as: " + (change.source() == null ? to : from).get());
            } else {
                entries.add(from.get() + ": " + to.get());
            }
        }
        if (rules.size() > 1
                || entries.size() > MOST_IN_A_RULE
                || !field.agreement().rules().map().isEmpty()) {
            return null;
        }
        if (!entries.isEmpty()) {
            rules.add("map: { " + String.join(", ", entries) + " }");
        }
        return String.join(", ", rules);
    }
}
