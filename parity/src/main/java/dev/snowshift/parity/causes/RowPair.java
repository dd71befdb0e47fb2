package dev.snowshift.parity.causes;

import dev.snowshift.parity.value.Json;
import dev.snowshift.parity.value.Role;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row of the source, a row of the target, or both.
 *
 * @param changed the columns in which they differ, if there are both
 */
record RowPair(@Nullable ParsedRow source, @Nullable ParsedRow target, List<Integer> changed) {
    static RowPair of(List<ComparedColumn> fields, ParsedRow source, ParsedRow target) {
        return new RowPair(
                source,
                target,
                IntStream.range(0, fields.size())
                        .filter(i -> !fields.get(i).agreement().agree(source.value(i), target.value(i)))
                        .boxed()
                        .toList());
    }

    boolean isPaired() {
        return source != null && target != null;
    }

    /** Returns false if both rows are there, and agree in the column. */
    boolean mayDifferIn(int column) {
        for (int i = 0; i < changed.size(); i++) {
            if (changed.get(i) == column) {
                return true;
            }
        }
        return !isPaired();
    }

    @Nullable
    ParsedRow row(Role side) {
        return side == Role.SOURCE ? source : target;
    }

    @Nullable
    Object value(Role side, int column) {
        return Objects.requireNonNull(row(side)).value(column);
    }

    /** No detector reads a document, and keeping one would break the budget. */
    ValueChange change(int column, boolean rowEdited) {
        Object from = value(Role.SOURCE, column);
        Object to = value(Role.TARGET, column);
        return new ValueChange(
                from instanceof Json ? Json.class : from, to instanceof Json ? Json.class : to, rowEdited);
    }

    /** Returns whether another column changed as an edit would. A shifted time or respelled text comes from the load. */
    boolean isEditedBeside(int column) {
        return changed.stream()
                .filter(other -> other != column)
                .map(other -> change(other, false))
                .anyMatch(change -> change.times() == null
                        && !change.isText((a, b) -> CaseAndSpacing.loosely(a).equals(CaseAndSpacing.loosely(b))));
    }
}
