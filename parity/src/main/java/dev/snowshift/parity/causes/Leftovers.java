package dev.snowshift.parity.causes;

import dev.snowshift.parity.value.Agreement;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows of both sides that are to be paired again. Each column's values are numbered, so that they compare quickly. */
final class Leftovers {
    /** A source row and a target row, by their indexes. */
    record Match(int source, int target) {}

    private record Numbers(Both<int[]> byRow, int distinctInSource, int shared) {}

    private final List<ComparedColumn> fields;
    private final List<RowPair> source;
    private final List<RowPair> target;
    private final OptionalInt sampledBy;
    private final @Nullable Numbers[] numbers;

    /** {@code sampledBy} is the column whose values chose these rows, unless they are all. */
    Leftovers(List<ComparedColumn> fields, List<RowPair> source, List<RowPair> target, OptionalInt sampledBy) {
        this.fields = fields;
        this.source = source;
        this.target = target;
        this.sampledBy = sampledBy;
        this.numbers = new Numbers[fields.size()];
    }

    List<ComparedColumn> fields() {
        return fields;
    }

    OptionalInt sampledBy() {
        return sampledBy;
    }

    int size(Role side) {
        return side.pick(source, target).size();
    }

    int fewest() {
        return Math.min(source.size(), target.size());
    }

    /** Returns a row with the partner that the key gave it, if any. */
    RowPair before(Role side, int row) {
        return side.pick(source, target).get(row);
    }

    /** Returns a number that is the same for equal values of a column, on either side. */
    int number(Role side, int row, int column) {
        return numbers(column).byRow().get(side)[row];
    }

    /** Returns the numbers of several columns. */
    List<Integer> numbers(Role side, int row, List<Integer> columns) {
        return columns.stream().map(column -> number(side, row, column)).toList();
    }

    int distinct(int column) {
        return numbers(column).distinctInSource();
    }

    /** Returns how many of a column's values both sides have. */
    int shared(int column) {
        return numbers(column).shared();
    }

    boolean agree(Match match, int column) {
        return number(Role.SOURCE, match.source(), column) == number(Role.TARGET, match.target(), column);
    }

    int agreeing(Match match) {
        int count = 0;
        for (int column = 0; column < fields.size(); column++) {
            count += agree(match, column) ? 1 : 0;
        }
        return count;
    }

    RowPair pair(Match match) {
        return RowPair.of(
                fields,
                Objects.requireNonNull(source.get(match.source()).source()),
                Objects.requireNonNull(target.get(match.target()).target()));
    }

    private Numbers numbers(int column) {
        Numbers known = numbers[column];
        if (known == null) {
            Map<@Nullable Object, Integer> seen = new HashMap<>();
            int[] from = number(Role.SOURCE, column, seen);
            int distinct = seen.size();
            int[] to = number(Role.TARGET, column, seen);
            known = new Numbers(new Both<>(from, to), distinct, (int) IntStream.of(to)
                    .filter(number -> number < distinct)
                    .distinct()
                    .count());
            numbers[column] = known;
        }
        return known;
    }

    private int[] number(Role side, int column, Map<@Nullable Object, Integer> seen) {
        Agreement agreement = fields.get(column).agreement();
        return side.pick(source, target).stream()
                .mapToInt(pair ->
                        seen.computeIfAbsent(agreement.identity(side, pair.value(side, column)), first -> seen.size()))
                .toArray();
    }
}
