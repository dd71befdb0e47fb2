package dev.snowshift.parity.causes;

import dev.snowshift.config.support.ColumnNameHints;
import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.value.Role;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The differing rows, paired again where the key paired them wrongly or not at all. It bears on causes, and never on the counts
 * of rows.
 *
 * @param pairs some or all of the new pairs
 * @param rows how many pairs those stand for
 * @param key the columns that gave the pairs, if they could be a check's key
 * @param replacesChanges whether the rows that the key had paired are among them
 */
record SecondPairing(List<RowPair> pairs, long rows, List<Integer> key, boolean replacesChanges) {
    private static final int FEWEST_ROWS = 3;
    private static final int MOST_SAMPLES = 3;

    /** Pairs the rows of a check with no key. */
    static Optional<SecondPairing> withNoKey(RowSamples samples, Counts counts) {
        if (counts.missing() == 0 || counts.extra() == 0) {
            return Optional.empty();
        }
        List<Leftovers> leftovers = samples.leftovers(any -> true, MOST_SAMPLES);
        if (counts.sourceRows() == 1
                && counts.targetRows() == 1
                && leftovers.get(0).fewest() == 1) {
            return of(leftovers.get(0), List.of(new Leftovers.Match(0, 0)), counts.missing(), List.of(), false);
        }
        return OtherKey.best(leftovers)
                .filter(key -> key.matches().size()
                        >= Math.max(Share.FEWEST_IN_A_PATTERN, 0.9 * key.rows().fewest()))
                .flatMap(key -> of(key.rows(), key.matches(), counts.missing(), List.of(), false))
                .or(() -> of(leftovers.get(0), Likeness.matches(leftovers.get(0)), counts.missing(), List.of(), false));
    }

    /** Pairs the rows on other columns than the key, if fewer values then differ. */
    static Optional<SecondPairing> onOtherColumns(List<ComparedColumn> fields, RowSamples samples, Counts counts) {
        boolean surrogate = fields.stream()
                .anyMatch(field -> field.key()
                        && (ColumnNameHints.isSurrogate(field.name()) || ColumnNameHints.isRank(field.name())));
        // A row that differs in one column can't be paired better, so only the key's name can speak against it.
        boolean mayBeMispaired = counts.changed() >= FEWEST_ROWS
                && (surrogate
                        || samples.uniform().stream()
                                        .filter(pair -> pair.changed().size() > 1)
                                        .count()
                                >= FEWEST_ROWS);
        if (!mayBeMispaired && Math.min(counts.missing(), counts.extra()) < FEWEST_ROWS) {
            return Optional.empty();
        }
        return onOtherColumns(samples.leftovers(any -> true, MOST_SAMPLES), counts, surrogate);
    }

    /** Returns a pairing of each sample, if the key has a rank. Only one that holds whole groups of tied rows can show that they tie. */
    static Stream<SecondPairing> ofRanks(List<ComparedColumn> fields, RowSamples samples, Counts counts) {
        return samples.isWhole()
                        || fields.stream().noneMatch(field -> field.key() && ColumnNameHints.isRank(field.name()))
                ? Stream.empty()
                : samples.leftovers(any -> true, fields.size()).stream()
                        .flatMap(rows -> onOtherColumns(List.of(rows), counts, true).stream());
    }

    private static Optional<SecondPairing> onOtherColumns(
            List<Leftovers> samples, Counts counts, boolean keyIsSurrogate) {
        return OtherKey.best(samples)
                .filter(key -> pairsBetter(key, keyIsSurrogate))
                .flatMap(key -> of(
                        key.rows(),
                        key.matches(),
                        counts.changed() + counts.missing(),
                        key.canBeSuggested() ? key.columns() : List.of(),
                        true));
    }

    /** Pairs the versions in a type 2 table that is keyed on a surrogate, though each side may have stamped them at other times. */
    static Optional<SecondPairing> ofVersions(List<ComparedColumn> fields, RowSamples samples, Counts counts) {
        OptionalInt start = IntStream.range(0, fields.size())
                .filter(i -> fields.get(i).isTime()
                        && ColumnNameHints.isVersionStart(fields.get(i).name()))
                .findFirst();
        if (start.isEmpty()
                || counts.differing() < FEWEST_ROWS
                || !fields.stream()
                        .filter(ComparedColumn::key)
                        .allMatch(field -> ColumnNameHints.isSurrogate(field.name()))) {
            return Optional.empty();
        }
        Leftovers rows = samples.leftovers(any -> true, MOST_SAMPLES).stream()
                .filter(sample ->
                        sample.sampledBy().stream().noneMatch(i -> fields.get(i).mayDifferByDesign()))
                .findFirst()
                .orElse(null);
        if (rows == null) {
            return Optional.empty();
        }
        List<Leftovers.Match> matches = Likeness.matches(rows);
        return IntStream.range(0, fields.size())
                .filter(i -> ColumnNameHints.isKey(fields.get(i).name())
                        && !fields.get(i).mayDifferByDesign())
                .filter(i ->
                        matches.stream().filter(match -> rows.agree(match, i)).count()
                                >= Math.max(FEWEST_ROWS, 0.9 * rows.fewest()))
                .mapToObj(i -> List.of(i, start.getAsInt()))
                .filter(key -> IntStream.range(0, rows.size(Role.SOURCE))
                                .mapToObj(row -> rows.numbers(Role.SOURCE, row, key))
                                .distinct()
                                .count()
                        == rows.size(Role.SOURCE))
                .findFirst()
                .flatMap(key -> of(rows, matches, counts.changed() + counts.missing(), key, true));
    }

    /** Pairs the missing rows with the extra ones by likeness. */
    static Optional<SecondPairing> ofUnpaired(RowSamples samples, Counts counts) {
        if (Math.min(counts.missing(), counts.extra()) < FEWEST_ROWS) {
            return Optional.empty();
        }
        Leftovers rows = samples.leftovers(pair -> !pair.isPaired(), 1).get(0);
        return of(rows, Likeness.matches(rows), counts.missing(), List.of(), false);
    }

    /** Returns how many rows these many pairs stand for. */
    long scaled(long found) {
        return Math.round((double) found * (double) rows / pairs.size());
    }

    List<RowPair> changedIn(int column) {
        return pairs.stream().filter(pair -> pair.changed().contains(column)).toList();
    }

    private static Optional<SecondPairing> of(
            Leftovers rows,
            List<Leftovers.Match> matches,
            long sourceRows,
            List<Integer> key,
            boolean replacesChanges) {
        long all = rows.sampledBy().isEmpty()
                ? matches.size()
                : Math.round((double) matches.size() * (double) sourceRows / Math.max(1, rows.size(Role.SOURCE)));
        return matches.isEmpty()
                ? Optional.empty()
                : Optional.of(new SecondPairing(matches.stream().map(rows::pair).toList(), all, key, replacesChanges));
    }

    private static boolean pairsBetter(OtherKey key, boolean keyIsSurrogate) {
        Leftovers rows = key.rows();
        List<ComparedColumn> fields = rows.fields();
        List<Leftovers.Match> moved = key.matches().stream()
                .filter(match -> IntStream.range(0, fields.size())
                        .anyMatch(i -> fields.get(i).key() && !rows.agree(match, i)))
                .toList();
        long now = moved.stream()
                .mapToLong(match -> fields.size() - rows.agreeing(match))
                .sum();
        long before = moved.stream()
                .map(match -> rows.before(Role.SOURCE, match.source()))
                .mapToLong(pair -> pair.isPaired() ? pair.changed().size() : fields.size())
                .sum();
        List<Integer> witnesses = IntStream.range(0, fields.size())
                .filter(i -> !fields.get(i).key()
                        && !key.columns().contains(i)
                        && !fields.get(i).mayDifferByDesign())
                .boxed()
                .toList();
        long agreeing = moved.stream()
                .mapToLong(match ->
                        witnesses.stream().filter(i -> rows.agree(match, i)).count())
                .sum();
        boolean isNatural = key.columns().stream()
                .noneMatch(i -> ColumnNameHints.isSurrogate(fields.get(i).name()));
        return moved.size() >= Math.max(FEWEST_ROWS, 0.2 * rows.fewest())
                && (now < before || (now == before && keyIsSurrogate && isNatural))
                && 2 * agreeing >= (long) moved.size() * witnesses.size();
    }
}
