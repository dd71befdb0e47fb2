package dev.snowshift.parity.causes;

import dev.snowshift.parity.result.Counts;
import dev.snowshift.parity.value.Role;
import java.util.List;
import java.util.Set;

/** Takes each of a check's differing rows, on one thread and in bounded memory, and then says why they differ. */
public final class Explainer {
    /** The kinds that say how SQL was rebuilt. Unlike a loader's respelling, none of them excuses a segment at the gate. */
    private static final Set<String> OF_REBUILT_SQL = Set.of(
            "surrogate_key",
            "build_stamp",
            "list_order",
            "float_noise",
            "integer_division",
            "null_vs_zero",
            "value_mapping",
            "constant_offset",
            "swapped_columns",
            "partial_period",
            "week_start",
            "date_in_other_zone",
            "tie_order");

    private final DifferingRows rows;

    public Explainer(List<ComparedColumn> fields) {
        this.rows = new DifferingRows(fields);
    }

    /** Returns whether a cause of this kind lies in the SQL that builds the table. */
    public static boolean isOfRebuiltSql(String kind) {
        return OF_REBUILT_SQL.contains(kind);
    }

    public void changed(ParsedRow source, ParsedRow target, List<Integer> columns) {
        rows.addChanged(source, target, columns);
    }

    /** Adds a row that the target lacks. {@code keyRepeats} says whether its own side has another row with its key. */
    public void missing(ParsedRow source, boolean keyRepeats) {
        rows.addUnpaired(Role.SOURCE, source, keyRepeats);
    }

    public void extra(ParsedRow target, boolean keyRepeats) {
        rows.addUnpaired(Role.TARGET, target, keyRepeats);
    }

    /** Returns the causes. Call it once, after the last row. */
    public Explanation explain(Counts counts, MatchedRows matched, TableFacts facts, CheckContext context) {
        rows.addMatched(matched, counts);
        return counts.differing() == 0 ? Explanation.NONE : new CauseSearch(rows, counts, facts, context).explain();
    }
}
