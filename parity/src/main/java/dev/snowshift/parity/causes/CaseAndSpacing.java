package dev.snowshift.parity.causes;

import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Text that differs only in white space, in letter case, or in both. */
final class CaseAndSpacing implements Detector {
    private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Z}]+");

    @Override
    public void examine(ColumnEvidence evidence) {
        Predicate<ValueChange> alike =
                change -> change.isText((a, b) -> loosely(a).equals(loosely(b)));
        Predicate<ValueChange> blanks =
                alike.and(change -> change.isText((a, b) -> !folded(a).equals(folded(b))));
        Predicate<ValueChange> letters =
                alike.and(change -> change.isText((a, b) -> !spaced(a).equals(spaced(b))));
        Predicate<ValueChange> atEnds =
                change -> change.isText((a, b) -> folded(a.strip()).equals(folded(b.strip())));
        boolean trimmable = evidence.count(blanks.and(atEnds.negate())) == 0;
        String both = evidence.count(blanks.and(letters)) > 0 ? "trim: true, ignore_case: true" : null;
        String only = both == null ? " only" : "";

        evidence.note(
                blanks,
                trimmable
                        ? CauseWording.of("whitespace", "differs" + only + " in blanks at the start or end")
                                .because("one side trims or pads it")
                                .acceptedBy(both == null ? "trim: true" : both)
                        : CauseWording.of(
                                        "whitespace", "differs" + only + " in white space, some of it inside the text")
                                .because("line breaks, tabs or runs of blanks were rewritten"));
        evidence.note(
                letters,
                CauseWording.of("letter_case", letterCase(evidence, letters, only))
                        .acceptedBy(both == null || !trimmable ? "ignore_case: true" : both));
        evidence.unexplained().removeIf(alike);
    }

    /** Returns a form that is the same for texts which differ only in case and spacing. */
    static String loosely(String text) {
        return folded(spaced(text));
    }

    static String spaced(String text) {
        // The pattern is slow, and printable ASCII with single blanks has no need of it.
        boolean plain = true;
        for (int i = 0; plain && i < text.length(); i++) {
            plain = text.charAt(i) >= ' ' && text.charAt(i) <= '~';
        }
        return (plain && !text.contains("  ") ? text : BLANKS.matcher(text).replaceAll(" ")).strip();
    }

    static String folded(String text) {
        return text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    private static String letterCase(ColumnEvidence evidence, Predicate<ValueChange> letters, String only) {
        if (evidence.count(letters.and(change -> change.isText((a, b) -> !b.equals(b.toLowerCase(Locale.ROOT)))))
                == 0) {
            return "is in lower case in the target";
        }
        return evidence.count(letters.and(change -> change.isText((a, b) -> !b.equals(b.toUpperCase(Locale.ROOT)))))
                        == 0
                ? "is in upper case in the target"
                : "differs" + only + " in letter case";
    }
}
