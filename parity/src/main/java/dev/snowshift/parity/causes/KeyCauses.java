package dev.snowshift.parity.causes;

import dev.snowshift.config.support.Amounts;
import dev.snowshift.config.support.ColumnNameHints;
import dev.snowshift.connections.Kind;
import dev.snowshift.parity.result.Cause;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Why the key paired rows wrongly or not at all, and the pairs that show it.
 *
 * @param surrogates the key's columns that each side makes for itself, if the pairing's key should take their place
 */
record KeyCauses(SecondPairing pairing, List<Integer> surrogates) {
    /**
     * Returns a second pairing that can be believed. With a key, that takes a reason for the key's own changes.
     *
     * @param evidence gives what the detectors need to know of a pairing
     */
    static Optional<KeyCauses> find(
            List<ComparedColumn> fields,
            RowSamples samples,
            Counts counts,
            Function<SecondPairing, TableEvidence> evidence) {
        if (fields.stream().noneMatch(ComparedColumn::key)) {
            return SecondPairing.withNoKey(samples, counts).map(pairing -> new KeyCauses(pairing, List.of()));
        }
        boolean compound = fields.stream().filter(ComparedColumn::key).count() > 1;
        Function<SecondPairing, Optional<KeyCauses>> judged =
                pairing -> judge(pairing, evidence.apply(pairing), counts);
        return SecondPairing.ofVersions(fields, samples, counts)
                .flatMap(judged)
                .or(() -> SecondPairing.ofRanks(fields, samples, counts)
                        .flatMap(pairing -> judged.apply(pairing).stream())
                        .filter(found -> found.surrogates().isEmpty())
                        .findFirst())
                .or(() -> SecondPairing.onOtherColumns(fields, samples, counts).flatMap(judged))
                .or(() -> compound ? SecondPairing.ofUnpaired(samples, counts).flatMap(judged) : Optional.empty());
    }

    /** Returns each column's changes, given those under the check's key. A surrogate key's own need no further cause. */
    List<ChangeSample> changes(List<ComparedColumn> fields, List<ChangeSample> underTheKey) {
        return IntStream.range(0, fields.size())
                .mapToObj(column -> {
                    ChangeSample again = surrogates.contains(column)
                            ? ChangeSample.of(List.of(), 0)
                            : changes(pairing, fields.get(column), column);
                    return pairing.replacesChanges()
                                    || again.total() >= underTheKey.get(column).total()
                            ? again
                            : underTheKey.get(column);
                })
                .toList();
    }

    /** Returns a column's changes under the pairing. */
    private static ChangeSample changes(SecondPairing pairing, ComparedColumn field, int column) {
        List<RowPair> rows = pairing.changedIn(column);
        boolean version = StaleRows.isVersion(field);
        return ChangeSample.of(
                rows.stream()
                        .map(pair -> pair.change(column, version && pair.isEditedBeside(column)))
                        .toList(),
                pairing.scaled(rows.size()));
    }

    private static Optional<KeyCauses> judge(SecondPairing pairing, TableEvidence table, Counts counts) {
        List<ComparedColumn> fields = table.fields();
        long movedRows = pairing.pairs().stream()
                .filter(pair ->
                        pair.changed().stream().anyMatch(i -> fields.get(i).key()))
                .count();
        List<Integer> moved = IntStream.range(0, fields.size())
                .filter(i ->
                        fields.get(i).key() && pairing.changedIn(i).size() >= Math.max(1, 0.1 * (double) movedRows))
                .boxed()
                .toList();
        if (moved.isEmpty()) {
            return Optional.empty();
        }
        boolean explained = moved.stream().allMatch(column -> {
            ChangeSample sample = changes(pairing, fields.get(column), column);
            return 2 * ColumnCauses.examine(table, column, sample).unexplained().size()
                    <= sample.changes().size();
        });
        boolean own = moved.stream().allMatch(column -> isOwnNumber(pairing, fields, column));
        boolean replaceable = !pairing.key().isEmpty()
                && moved.stream()
                        .allMatch(column -> mayBeSurrogate(fields.get(column))
                                && !pairing.key().contains(column));
        // Rows that match were never fetched, so only the source can say whether the new key repeats among them.
        if (replaceable
                && (own || !explained)
                && (counts.matched() <= counts.differing() / 100 || table.isUnique(pairing.key()))) {
            return Optional.of(new KeyCauses(pairing, moved));
        }
        return explained ? Optional.of(new KeyCauses(pairing, List.of())) : Optional.empty();
    }

    private static boolean mayBeSurrogate(ComparedColumn field) {
        return (field.isWholeNumber()
                        || field.sourceKind().isText()
                        || field.sourceKind() == Kind.UUID
                        || field.sourceKind() == Kind.BINARY)
                && !ColumnNameHints.isPeriod(field.name());
    }

    /** Returns whether the column numbers the table's own rows, and neither refers to another's nor ranks them. */
    private static boolean isOwnNumber(SecondPairing pairing, List<ComparedColumn> fields, int column) {
        List<RowPair> rows = pairing.changedIn(column);
        return !ColumnNameHints.isRank(fields.get(column).name())
                && fields.stream().filter(ComparedColumn::key).count() == 1
                && rows.stream().allMatch(pair -> Renumbering.isGenerated(pair.value(Role.SOURCE, column)));
    }

    /** Returns the cause that suggests another key, if there is one. {@code ignored} are the columns that other causes leave out. */
    Optional<Cause> cause(List<ComparedColumn> fields, Counts counts, Set<String> ignored) {
        if (surrogates.isEmpty()) {
            return Optional.empty();
        }
        List<RowPair> moved = pairing.pairs().stream()
                .filter(pair -> pair.changed().stream().anyMatch(surrogates::contains))
                .toList();
        long paired = counts.matched() + pairing.rows();
        long all = Math.max(
                paired,
                counts.matched()
                        + counts.changed()
                        + counts.missing()
                        + counts.matched()
                        + counts.changed()
                        + counts.extra()
                        - paired);
        long equal = counts.matched()
                + pairing.scaled(pairing.pairs().stream()
                        .filter(pair -> pair.changed().stream()
                                .allMatch(i -> surrogates.contains(i)
                                        || ignored.contains(fields.get(i).name())))
                        .count());
        String old = String.join(", ", names(fields, surrogates));
        boolean isNear = pairing.key().stream()
                .anyMatch(column -> !pairing.changedIn(column).isEmpty());
        String key = String.join(", ", names(fields, pairing.key())) + (isNear ? ", if that time may differ" : "");
        boolean hashed = moved.stream().allMatch(pair -> pair.value(Role.SOURCE, surrogates.get(0)) instanceof String);
        boolean generated =
                moved.stream().allMatch(pair -> Renumbering.isGenerated(pair.value(Role.SOURCE, surrogates.get(0))));
        String why = !generated
                ? "each side makes or spells it in its own way."
                : hashed
                        ? "a hash differs if the text that goes into it does, as the text of a time or a number may."
                                + CauseWording.pointTo("cast")
                        : "IDENTITY, a sequence and ROW_NUMBER number the rows in any order."
                                + CauseWording.pointTo("create-table");
        String share = (pairing.rows() == pairing.pairs().size() ? "" : "About ") + percent(paired, all)
                + " of the rows match on " + key
                + (equal == 0
                        ? ", though other columns differ too"
                        : percent(equal, all).equals(percent(paired, all))
                                ? ""
                                : ", and " + percent(equal, all) + " then agree in the other columns");
        return Optional.of(new Cause(
                fields.get(surrogates.get(0)).name(),
                Renumbering.KIND,
                pairing.scaled(moved.size()),
                share + ". The key " + old + " has other values in the target: " + why,
                CauseWording.IGNORE));
    }

    static List<String> names(List<ComparedColumn> fields, List<Integer> columns) {
        return columns.stream().map(column -> fields.get(column).name()).toList();
    }

    /** It is never rounded up. */
    private static String percent(long part, long whole) {
        return Amounts.plain(BigDecimal.valueOf(100 * part).divide(BigDecimal.valueOf(whole), 1, RoundingMode.DOWN))
                + "%";
    }
}
