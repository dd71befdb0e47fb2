package dev.snowshift.parity.causes;

import dev.snowshift.config.support.Amounts;
import dev.snowshift.parity.causes.ValueChange.Pair;
import dev.snowshift.parity.result.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One column's changes, as detectors take turns to explain them. */
final class ColumnEvidence {
    private final ComparedColumn field;
    private final int column;
    private final ChangeSample sample;
    private final TableEvidence table;
    private final List<ValueChange> unexplained;
    private final List<Cause> causes = new ArrayList<>();

    ColumnEvidence(TableEvidence table, int column, ChangeSample sample) {
        this.table = table;
        this.field = table.fields().get(column);
        this.column = column;
        this.sample = sample;

        this.unexplained = new ArrayList<>(sample.changes());
    }

    ComparedColumn field() {
        return field;
    }

    List<ValueChange> unexplained() {
        return unexplained;
    }

    /** Returns the unexplained changes whose values are both of one type, such as {@code Change::numbers}. */
    <T> List<Pair<T>> pairs(Function<ValueChange, @Nullable Pair<T>> type) {
        return unexplained.stream().map(type).filter(Objects::nonNull).toList();
    }

    long count(Predicate<ValueChange> test) {
        return unexplained.stream().filter(test).count();
    }

    static <T> Predicate<ValueChange> where(Function<ValueChange, @Nullable Pair<T>> type, Predicate<Pair<T>> test) {
        return change -> {
            Pair<T> pair = type.apply(change);
            return pair != null && test.test(pair);
        };
    }

    /** Returns whether these changes are in most of the rows that have a value, and so are the column's rule. */
    boolean isMostOfTheColumn(long changes) {
        return table.isMostOf(column, rows(changes));
    }

    /** Returns whether these changes leave no value of the column as it was, so that a rule for all can break none. */
    boolean isAllOfTheColumn(long changes) {
        return changes == sample.changes().size() && sample.total() >= table.rowsWithAValue(column);
    }

    /** Returns how many rows these many changes stand for. */
    long rows(long changes) {
        return sample.scaled(changes);
    }

    int column() {
        return column;
    }

    TableEvidence table() {
        return table;
    }

    boolean isNullThroughoutTheTarget() {
        return table.isNullInTheTarget(column);
    }

    /** Records a cause as {@link #note} does, and hides these changes from later detectors. */
    void claim(Predicate<ValueChange> explained, CauseWording finding) {
        note(explained, finding);
        unexplained.removeIf(explained);
    }

    /** Records a cause, if any change bears it out. */
    void note(Predicate<ValueChange> explained, CauseWording finding) {
        List<ValueChange> found = unexplained.stream().filter(explained).toList();
        if (found.isEmpty()) {
            return;
        }
        long rows = sample.scaled(found.size());
        String message = field.name() + " " + finding.what() + " on " + share(rows) + finding.ending();
        String yaml = null;
        for (String rule : finding.rules()) {
            RuleTrial trial = finding.tested() ? RuleTrial.PASSED : RuleTrial.of(field, rule, found);
            boolean isWholeKey = field.key()
                    && table.fields().stream().filter(ComparedColumn::key).count() == 1;
            if (trial == RuleTrial.PASSED && !(isWholeKey && rule.contains("tolerance:"))) {
                yaml = rule.equals(CauseWording.IGNORE) ? rule : RuleYaml.column(field.name(), rule);
                break;
            } else if (trial == RuleTrial.TOO_WIDE) {
                message += " No rule is offered, since one that accepts this would accept shuffled values too.";
                break;
            }
        }
        causes.add(new Cause(field.name(), finding.kind(), rows, message, yaml));
    }

    List<Cause> causes() {
        return causes;
    }

    private String share(long rows) {
        long total = sample.total();
        String about = sample.isWhole() ? "" : "about ";
        if (rows < total) {
            return about + Amounts.number(rows) + " of its " + Amounts.count(total, "changed row");
        }
        return total == 1 ? "its one changed row" : about + "all " + Amounts.number(total) + " of its changed rows";
    }
}
