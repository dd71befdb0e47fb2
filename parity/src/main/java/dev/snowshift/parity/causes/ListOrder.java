package dev.snowshift.parity.causes;

import dev.snowshift.parity.causes.ValueChange.Pair;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists that hold the same items in another order. */
final class ListOrder implements Detector {
    /** The longest first, so that blanks stay out of the items. A slash or a hyphen would take dates for lists. */
    private static final List<String> SEPARATORS = List.of(" | ", ", ", "; ", " > ", ",", ";", "|", "\n", " ");

    /** An array, as JSON or PostgreSQL prints it. */
    private static final Pattern BRACKETED = Pattern.compile("(?s)^[\\[{](.*)[]}]$");

    private static final int MOST_PROBES = 200;
    private static final int FEWEST_WITH_BLANKS = 3;

    @Override
    public void examine(ColumnEvidence evidence) {
        List<Pair<String>> probes = TrialItems.of(evidence.pairs(ValueChange::texts), MOST_PROBES);
        SEPARATORS.stream()
                .map(separator -> Map.entry(
                        separator,
                        probes.stream()
                                .filter(pair -> isReordered(pair, separator))
                                .count()))
                .filter(found -> found.getValue() >= (found.getKey().isBlank() ? FEWEST_WITH_BLANKS : 1))
                // Lists that are drawn anew hold the same items now and then.
                .filter(found -> 4 * found.getValue() >= probes.size())
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .ifPresent(separator -> evidence.claim(
                        ColumnEvidence.where(ValueChange::texts, pair -> isReordered(pair, separator)),
                        CauseWording.of("list_order", "holds the same items in another order")
                                .because(
                                        "LISTAGG promises no order unless its WITHIN GROUP (ORDER BY …) leaves no ties")
                                .seeRule("listagg")
                                .acceptedBy("unordered: " + RuleYaml.scalar(separator))));
    }

    private static boolean isReordered(Pair<String> pair, String separator) {
        return pair.source().length() == pair.target().length()
                && pair.source().contains(separator)
                && items(pair.source(), separator).equals(items(pair.target(), separator));
    }

    private static List<String> items(String list, String separator) {
        return Stream.of(BRACKETED.matcher(list).replaceFirst("$1").split(Pattern.quote(separator), -1))
                .sorted()
                .toList();
    }
}
