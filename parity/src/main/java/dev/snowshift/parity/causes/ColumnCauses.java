package dev.snowshift.parity.causes;

import dev.snowshift.parity.result.Cause;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Gives each column's changes to the detectors. */
final class ColumnCauses {
    /** In this order: the more exact a test, the earlier it comes. */
    private static final List<Detector> DETECTORS = List.of(
            new NullChanges(),
            new NullForZero(),
            new CaseAndSpacing(),
            new EncodingDamage(),
            new Renumbering(),
            new MaskedValues(),
            new UnparsedText(),
            new Truncation(),
            new ListOrder(),
            new TieOrder(),
            new WeekStart(),
            new DateInOtherZone(),
            new FloatNoise(true),
            new IntegerDivision(),
            new ConstantOffset(),
            new Rounding(),
            new FloatNoise(false),
            new ConstantFactor(),
            new BuildStamps(),
            new TimePrecision(),
            new TimeOffset());

    private ColumnCauses() {}

    static List<Cause> find(TableEvidence table, List<ChangeSample> samples) {
        List<Cause> causes = new ArrayList<>();
        List<Cause> stale = new ArrayList<>();
        Set<Integer> swapped = new HashSet<>();
        for (SwappedColumns.Found found : SwappedColumns.find(table, samples)) {
            causes.add(found.cause());
            swapped.addAll(found.columns());
        }
        List<ColumnEvidence> columns = IntStream.range(0, samples.size())
                .filter(column -> !swapped.contains(column))
                .mapToObj(column -> examine(table, column, samples.get(column)))
                .toList();
        // A mapping takes what is left, and needs the source's count of each value. One statement serves all the
        // columns.
        table.source()
                .countByValue(columns.stream()
                        .filter(ValueMapping::isPossible)
                        .map(ColumnEvidence::column)
                        .toList());
        for (ColumnEvidence evidence : columns) {
            new ValueMapping().examine(evidence);
            causes.addAll(evidence.causes());
            if (StaleRows.isVersion(evidence.field())) {
                StaleRows.find(evidence, samples.get(evidence.column())).ifPresent(stale::add);
            }
        }
        stale.stream().max(Comparator.comparingLong(Cause::rows)).ifPresent(cause -> {
            // A status that was never updated looks replaced by the one before it.
            causes.removeIf(other -> other.kind().equals("value_mapping") && other.rows() <= 2 * cause.rows());
            causes.add(cause);
        });
        return causes;
    }

    static ColumnEvidence examine(TableEvidence table, int column, ChangeSample sample) {
        ColumnEvidence evidence = new ColumnEvidence(table, column, sample);
        for (Detector detector : DETECTORS) {
            if (!evidence.unexplained().isEmpty()) {
                detector.examine(evidence);
            }
        }
        return evidence;
    }
}
