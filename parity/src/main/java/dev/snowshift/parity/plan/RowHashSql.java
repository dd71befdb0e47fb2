package dev.snowshift.parity.plan;

import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Session;
import dev.snowshift.parity.plan.Calibration.Subject;
import dev.snowshift.parity.plan.RowText.FieldFraming;
import dev.snowshift.parity.plan.RowText.Part;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/** The SQL that hashes a row, and its key, alike on both sides. It covers the pairs for which that is proven safe. */
public final class RowHashSql {
    private final Both<Dialect> dialects;
    private final List<ColumnPair> pairs;
    private final Map<ColumnPair, Both<Subject>> hashed = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();

    /** What calibration needs of a side. */
    record Bench(Session session, Supplier<String> from, Runnable recover) {}

    RowHashSql(List<ColumnPair> pairs, Both<Bench> sides, Calibration calibration) {
        this.dialects = sides.map(side -> side.session().dialect());
        this.pairs = pairs;
        for (ColumnPair pair : pairs) {
            FieldFraming fence = FieldFraming.of(
                    pair.source().type().kind(), pair.target().type().kind());
            HashText.of(pair)
                    .filter(forms -> canHash(pair))
                    .ifPresent(forms -> hashed.put(pair, forms.map(form -> new Subject(form, fence))));
        }
        Function<Role, Map<Subject, String>> calibrate = role -> calibration.failures(
                sides.get(role).session(),
                hashed.values().stream().map(subjects -> subjects.get(role)).toList(),
                sides.get(role).from(),
                sides.get(role).recover());
        Both<Map<Subject, String>> failures = Both.inParallel(calibrate, role -> {});
        for (Role role : Role.values()) {
            List<ColumnPair> doubted = pairs.stream()
                    .filter(pair -> hashed.containsKey(pair)
                            && failures.get(role).containsKey(hashed.get(pair).get(role)))
                    .toList();
            List<String> evidence =
                    failures.get(role).values().stream().distinct().sorted().toList();
            doubted.forEach(hashed::remove);
            if (!doubted.isEmpty()) {
                Session session = sides.get(role).session();
                List<String> names = doubted.stream().map(ColumnPair::name).toList();
                notes.add(calibration.note(session, names, evidence));
                doubts.add(session.name() + " did not hash test values as expected for " + String.join(", ", names)
                        + ": " + String.join("; ", evidence));
            }
        }
    }

    /** Returns the pairs that no hash covers. */
    public List<ColumnPair> streamed() {
        return pairs.stream().filter(pair -> !hashed.containsKey(pair)).toList();
    }

    public boolean coversKey() {
        return !key().isEmpty() && streamed().stream().noneMatch(ColumnPair::key);
    }

    public List<String> notes() {
        return notes;
    }

    /** Returns which connection failed calibration for which columns, and how. */
    List<String> doubts() {
        return doubts;
    }

    /** Returns the text to hash: the covered pairs, and any further short texts. */
    String rowText(Role role, String... more) {
        List<Part> parts = new ArrayList<>(parts(role, List.copyOf(hashed.keySet())));
        for (String text : more) {
            parts.add(Part.of(dialects.get(role), text, FieldFraming.NONE));
        }
        return text(role, parts);
    }

    /** Returns whether unequal hashes prove a difference, as equal ones always prove none. */
    public boolean decides() {
        return streamed().isEmpty() && pairs.stream().allMatch(HashText::isFaithful);
    }

    /** Returns SQL for a covered pair's text, as it is hashed. */
    String text(Role role, ColumnPair pair) {
        return parts(role, List.of(pair)).get(0).sql();
    }

    /** Returns SQL for the key's MD5, in hex. */
    public String keyDigest(Role role) {
        return dialects.get(role).hashing().md5OfFields(text(role, parts(role, key())));
    }

    private boolean canHash(ColumnPair pair) {
        return dialects.source().hashing().canHash(pair.source().type())
                && dialects.target().hashing().canHash(pair.target().type());
    }

    private List<ColumnPair> key() {
        return pairs.stream().filter(ColumnPair::key).toList();
    }

    private List<Part> parts(Role role, List<ColumnPair> chosen) {
        List<Part> parts = new ArrayList<>();
        for (ColumnPair pair : chosen) {
            Subject subject = Objects.requireNonNull(hashed.get(pair)).get(role);
            Field field = pair.field(role);
            parts.add(subject.form().part(dialects.get(role), field.sql(), field.type(), subject.fence()));
        }
        return parts;
    }

    private String text(Role role, List<Part> parts) {
        int mostBytes = Math.min(
                dialects.source().hashing().mostTextBytes(),
                dialects.target().hashing().mostTextBytes());
        return RowText.sql(dialects.get(role), parts, mostBytes);
    }
}
