package dev.snowshift.parity.plan;

import dev.snowshift.config.PersonalData;
import dev.snowshift.connections.Column;
import dev.snowshift.connections.Kind;
import dev.snowshift.connections.Masks;
import dev.snowshift.connections.Table;
import dev.snowshift.parity.result.SchemaDifference;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Which columns' values may not be shown.
 *
 * @param masked by the index of the pair
 */
public record Privacy(List<Boolean> masked, List<String> notes) {

    /** Asks the catalogs too, so it is for checks that have rows to show. */
    public static Privacy of(CheckPlan plan) {
        Both<Optional<Set<String>>> flagged = Both.of(role -> protectedColumns(plan.side(role)));
        boolean unsure = flagged.source().isEmpty() || flagged.target().isEmpty();
        List<Boolean> masked = plan.pairs().stream()
                .map(pair -> isMasked(
                        plan,
                        pair,
                        role -> unsure
                                || HiddenData.reads(
                                        pair, role, flagged.get(role).orElseThrow())))
                .toList();
        return new Privacy(
                masked,
                unsure
                        ? List.of(
                                "The masking policies and tags could not be read, so every column without pii: false is masked.")
                        : List.of());
    }

    /** Decides from the check and the columns' names alone, without asking a catalog. */
    public static Privacy asDeclared(CheckPlan plan) {
        return new Privacy(
                plan.pairs().stream()
                        .map(pair -> isMasked(plan, pair, role -> false))
                        .toList(),
                List.of());
    }

    /**
     * Returns the columns that only the target has and that look personal, by their names, the catalog or their first
     * values.
     */
    public static Set<String> personalOnlyInTarget(CheckPlan plan) {
        OpenSide target = plan.side(Role.TARGET);
        Set<String> names = plan.pairing().schema().stream()
                .filter(difference -> difference.kind() == SchemaDifference.Kind.ONLY_IN_TARGET)
                .map(SchemaDifference::column)
                .collect(Collectors.toSet());
        Set<String> personal = new HashSet<>();
        if (names.isEmpty()) {
            return personal;
        }
        Set<String> flagged = protectedColumns(target).orElse(Set.of());
        Map<Boolean, List<Column>> known = target.columns().stream()
                .filter(column -> names.contains(column.name()))
                .collect(Collectors.partitioningBy(column -> PersonalData.isName(column.name())
                        || flagged.contains(column.name())
                        || isRegistered(plan, Role.TARGET, column.name())));
        known.getOrDefault(true, List.of()).forEach(column -> personal.add(column.name()));
        // Numbers are left out, since one in ten of a card's length passes for a card.
        List<String> texts = known.getOrDefault(false, List.of()).stream()
                .filter(column -> column.type().kind().isText() || column.type().kind() == Kind.JSON)
                .map(Column::name)
                .toList();
        FirstValues.of(target, texts).forEach((name, values) -> {
            if (values.stream().anyMatch(value -> !PersonalData.mask(value).equals(value))) {
                personal.add(name);
            }
        });
        return personal;
    }

    private static boolean isMasked(CheckPlan plan, ColumnPair pair, Predicate<Role> flagged) {
        Boolean declared = pair.agreement().rules().pii();
        if (declared != null || !plan.check().samples().showsValues()) {
            return !plan.check().samples().showsValues() || Boolean.TRUE.equals(declared);
        }
        return List.of(Role.values()).stream()
                .anyMatch(role -> PersonalData.isName(pair.field(role).name())
                        || flagged.test(role)
                        || isRegistered(plan, role, pair.field(role).name()));
    }

    private static boolean isRegistered(CheckPlan plan, Role role, String column) {
        Table table = plan.side(role).table();
        return plan.check()
                .project()
                .registry()
                .filter(registry ->
                        registry.marks(table == null ? null : table.name().table(), column))
                .isPresent();
    }

    /** Returns the side's protected columns, or empty if the catalog would not say. */
    private static Optional<Set<String>> protectedColumns(OpenSide side) {
        return side.masks().map(Masks::all);
    }
}
