package dev.snowshift.parity.causes;

import dev.snowshift.config.support.ColumnNameHints;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A surrogate key, outside the check's key, that each side numbers for itself. */
final class Renumbering implements Detector {
    static final String KIND = "surrogate_key";

    /** With fewer values, an id is more likely a code whose meanings changed. */
    private static final int FEWEST_IDS = 10;

    private static final int FEWEST_REPEATS = 5;
    private static final Pattern ID = Pattern.compile("(?i)(.*_)?(id|fk|uuid|guid)");

    @Override
    public void examine(ColumnEvidence evidence) {
        ComparedColumn field = evidence.field();
        boolean named = ColumnNameHints.isSurrogate(field.name());
        if (!named && !(ID.matcher(field.name()).matches() && !ColumnNameHints.isPeriod(field.name()))) {
            return;
        }
        Map<Object, Object> forth = new LinkedHashMap<>();
        Map<Object, Object> back = new HashMap<>();
        Predicate<ValueChange> fits = change -> {
            Object from = change.source();
            Object to = change.target();
            return from != null
                    && to != null
                    && isGenerated(from)
                    && isGenerated(to)
                    && forth.computeIfAbsent(from, first -> to).equals(to)
                    && back.computeIfAbsent(to, first -> from).equals(from);
        };
        long found = evidence.count(fits);
        boolean repeats = found - forth.size() >= FEWEST_REPEATS;
        boolean most = evidence.isMostOfTheColumn(found);
        boolean enough = named
                ? most || found >= 2L * forth.size() + FEWEST_REPEATS
                : forth.size() >= FEWEST_IDS && most && (repeats || field.name().equalsIgnoreCase("id"));
        if (!enough || found < Math.max(3, 0.98 * evidence.unexplained().size())) {
            return;
        }
        // The search writes the values into SQL, which may be logged.
        Optional<String> rule =
                field.shown() ? evidence.table().referenceRule(evidence.column(), forth) : Optional.empty();
        boolean own = found == forth.size()
                && !field.key()
                && (evidence.column() == 0
                        || !field.name().contains("_")
                        || field.name().toLowerCase(Locale.ROOT).endsWith("scd_id"));
        evidence.claim(
                fits,
                CauseWording.of(KIND, "has another value in the target, one for one,")
                        .because("it looks like a surrogate key that each side makes for itself"
                                + (rule.isPresent() || own
                                        ? ""
                                        : ". Compare it through its dimension, with references and by"))
                        .provenlyAcceptedBy(rule.orElse(own ? CauseWording.IGNORE : null)));
    }

    /** Returns true for a whole number, a hash or a UUID. */
    static boolean isGenerated(@Nullable Object value) {
        return value instanceof BigDecimal number
                ? number.stripTrailingZeros().scale() <= 0
                : value instanceof String text
                        && text.length() >= 16
                        && text.chars().allMatch(letter -> letter == '-' || Character.digit(letter, 16) >= 0);
    }
}
