package dev.snowshift.parity.scan;

import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.ColumnPair;
import dev.snowshift.parity.plan.ColumnPairing;
import dev.snowshift.parity.value.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of both sides that share one key. */
final class KeyGroup {
    /** Past this many candidate pairs, unequal rows are paired in order instead of by likeness. */
    private static final long MOST_CANDIDATES = 10_000;

    private final ColumnPairing pairing;
    private final List<@Nullable Object> key;
    private final List<Row> source = new ArrayList<>();
    private final List<Row> target = new ArrayList<>();
    private final Set<Long> numbers = new HashSet<>(2);
    private final Set<Role> late = EnumSet.noneOf(Role.class);

    private KeyGroup(ColumnPairing pairing, List<@Nullable Object> key) {
        this.pairing = pairing;
        this.key = key;
    }

    List<@Nullable Object> key() {
        return key;
    }

    /** Returns the key's numbers, or none unless the rows were fetched with them. */
    Set<Long> numbers() {
        return numbers;
    }

    /** Returns whether a row of this side is past the watermark. */
    boolean isLate(Role role) {
        return late.contains(role);
    }

    boolean repeats() {
        return (source.size() > 1 || target.size() > 1) && !pairing.pairsNearRows();
    }

    /** Returns how many keys it stands for. Under a tolerance, each of its rows has its own. */
    int keys() {
        return pairing.pairsNearRows() ? Math.max(source.size(), target.size()) : 1;
    }

    List<Row> rows(Role role) {
        return role.pick(source, target);
    }

    int sourceRows() {
        return source.size();
    }

    long sourceFingerprint() {
        return source.stream().mapToLong(Row::fingerprint).sum();
    }

    /** Pairs the rows off one to one, equal rows first and then the most alike. Matched pairs are left out. */
    List<Difference> differences() {
        if (pairing.pairsNearRows()) {
            return NearRows.differences(pairing.pairs(), source, target);
        }
        List<Row> from = new ArrayList<>(source);
        List<Row> to = new ArrayList<>(target);
        List<Difference> differences = new ArrayList<>();
        if (repeats()) {
            removeEqual(from, to);
            if ((long) from.size() * to.size() <= MOST_CANDIDATES) {
                pairByLikeness(from, to, differences);
            }
        }
        for (int i = 0; i < Math.max(from.size(), to.size()); i++) {
            add(i < from.size() ? from.get(i) : null, i < to.size() ? to.get(i) : null, differences);
        }
        return differences;
    }

    private static void removeEqual(List<Row> from, List<Row> to) {
        Map<List<@Nullable Object>, Deque<Row>> waiting = new HashMap<>();
        to.forEach(row -> waiting.computeIfAbsent(row.identity(pair -> !pair.key()), same -> new ArrayDeque<>())
                .add(row));
        Set<Row> paired = new HashSet<>();
        for (Row row : from) {
            Deque<Row> equal = waiting.get(row.identity(pair -> !pair.key()));
            if (equal != null && !equal.isEmpty()) {
                paired.add(equal.remove());
                paired.add(row);
            }
        }
        from.removeIf(paired::contains);
        to.removeIf(paired::contains);
    }

    private void pairByLikeness(List<Row> from, List<Row> to, List<Difference> differences) {
        record Candidate(Row source, Row target, int distance) {}
        List<Candidate> candidates = from.stream()
                .flatMap(a -> to.stream()
                        .map(b -> new Candidate(a, b, a.differencesFrom(b).size())))
                .sorted(Comparator.comparingInt(Candidate::distance))
                .toList();
        for (Candidate candidate : candidates) {
            if (from.contains(candidate.source()) && to.remove(candidate.target())) {
                from.remove(candidate.source());
                add(candidate.source(), candidate.target(), differences);
            }
        }
    }

    private void add(@Nullable Row from, @Nullable Row to, List<Difference> differences) {
        List<Integer> changed = from == null || to == null ? List.of() : from.differencesFrom(to);
        if (from == null || to == null || !changed.isEmpty()) {
            differences.add(new Difference(from, to, changed, pairing.hasKey() ? repeats() : isCopied()));
        }
    }

    /** With no key, equal rows are common. A load that runs again multiplies them, and DISTINCT leaves one. */
    private boolean isCopied() {
        return !source.isEmpty()
                && (target.size() == 1 || (target.size() > source.size() && target.size() % source.size() == 0));
    }

    /** Unpacks the records that share a hash, and tells their keys apart. */
    record Reader(CheckPlan plan, boolean numbered) {
        static int width(CheckPlan plan, boolean numbered) {
            return plan.pairs().size() + (plan.lateness().isPresent() ? 1 : 0) + (numbered ? 1 : 0);
        }

        Collection<KeyGroup> read(List<PackedRow> source, List<PackedRow> target) {
            int width = width(plan, numbered);
            Map<List<@Nullable Object>, KeyGroup> groups = new LinkedHashMap<>(2);
            for (Role role : Role.values()) {
                List<PackedRow> records = role.pick(source, target);
                // Engines return rows in any order, and the result must not depend on it.
                records.sort(null);
                for (PackedRow record : records) {
                    Row row = new Row(plan.pairs(), role, record, width);
                    KeyGroup group = groups.computeIfAbsent(
                            row.identity(ColumnPair::key), key -> new KeyGroup(plan.pairing(), key));
                    role.pick(group.source, group.target).add(row);
                    if (plan.lateness().isPresent() && row.text(plan.pairs().size()) != null) {
                        group.late.add(role);
                    }
                    if (numbered) {
                        group.numbers.add(Long.parseLong(Objects.requireNonNull(row.text(width - 1))));
                    }
                }
            }
            return groups.values();
        }
    }
}
