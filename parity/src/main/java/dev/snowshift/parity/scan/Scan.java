package dev.snowshift.parity.scan;

import dev.snowshift.config.Project;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.support.Amounts;
import dev.snowshift.parity.checks.Method;
import dev.snowshift.parity.method.MethodChoice;
import dev.snowshift.parity.method.MethodFacts;
import dev.snowshift.parity.method.MethodPolicy;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Compares a plan's sides. Sums by bucket and then hashes by key narrow the suspects, each step only if it pays; the
 * suspects' rows are then fetched and judged.
 */
public final class Scan {

    /** A sample of this many differing keys fits in one list. */
    private static final long SAMPLED_KEYS = 40_000;

    private final CheckPlan plan;
    private final ScanOptions options;
    private final WarehouseJoin join;
    private final Consumer<String> progress;
    private final MethodFacts facts;
    private final Profiles profiles;
    private final List<String> steps = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private int scans;
    private boolean isSampled;

    public Scan(CheckPlan plan, Project project, ScanOptions options, Consumer<String> progress) {
        this.options = options;
        this.join = new WarehouseJoin(plan, project);
        this.plan = plan;
        this.progress = progress;
        this.profiles = new Profiles(plan);
        this.facts = new MethodProbes(plan, join);
    }

    /** Returns the method with which the scan starts. The first call may run small queries. */
    public MethodChoice choice() {
        return MethodPolicy.choose(facts);
    }

    /** Returns the query with which a method starts. */
    public String firstSql(Method method, Role role) {
        return switch (method) {
            case AUTO, SUMS -> bucketSums().sql(role);
            case HASHES -> KeySlice.ALL.select(plan, role, new RowHashes(plan, false).selectList(role));
            case JOIN -> join.sql(role, List.of(KeySlice.ALL));
            case VALUES -> KeySlice.ALL.select(plan, role, FetchedRows.selectList(plan, role, false));
        };
    }

    /**
     * The listener is called on this thread, and never while a query is running. It gets each difference once or, unless
     * {@code everyRow} is set, only those of a {@link KeyCounter#sample}.
     */
    public KeyCounter run(Consumer<Difference> listener, boolean everyRow) {
        return narrow(!everyRow && hashesCanCount())
                .flatMap(suspects -> suspects.unfetched().keys() == 0
                        ? judge(suspects, listener)
                        : judge(suspects, difference -> {}).map(whole -> sampleColumns(whole, listener)))
                .orElseGet(() -> judgeEverything(listener));
    }

    private KeyCounter judgeEverything(Consumer<Difference> listener) {
        notes.add("A side gave other rows from one scan to the next, so both were read again in a single scan.");
        return judge(Suspects.EVERYTHING, listener).orElseThrow();
    }

    /** Returns whether a key's hashes tell all that the verdict needs of it. */
    private boolean hashesCanCount() {
        return plan.hashing().decides()
                && plan.keyNumbers().standForKeys()
                && plan.lateness().isEmpty()
                && plan.totals().isEmpty()
                && plan.check().recheck().isZero()
                && plan.check().spec().sample() == null
                && plan.pairs().stream()
                        .noneMatch(pair ->
                                Boolean.TRUE.equals(pair.agreement().rules().mustMatch()));
    }

    private KeyCounter sampleColumns(KeyCounter whole, Consumer<Difference> listener) {
        isSampled = true;
        long wanted = Math.max(1, Math.min(SAMPLED_KEYS, plan.check().maxFetch()));
        plan.keepSample(
                BigDecimal.valueOf((double) wanted / (double) whole.counts().differing()));
        step("sampling the keys that differ", "each row's hash in a sample of the keys", 1);
        KeyCounter sample = new RowHashes(plan, false)
                .narrow(Suspects.EVERYTHING)
                .flatMap(suspects -> judge(suspects, listener))
                .orElseGet(() -> judgeEverything(listener));
        notes.add(String.format(
                Locale.ROOT,
                "Row counts are exact. Column counts, causes and the chart come from a uniform sample with %,d of the differing rows.",
                sample.counts().differing()));
        return whole.withColumnsFrom(sample);
    }

    /** Returns a sentence that says what was done. */
    public String method() {
        String done = String.join(", then ", steps);
        return done.substring(0, 1).toUpperCase(Locale.ROOT) + done.substring(1) + ": " + Amounts.count(scans, "scan")
                + " a side.";
    }

    public Profiles profiles() {
        return profiles;
    }

    public List<String> notes() {
        return notes;
    }

    /** Runs the chosen methods until only fetching is left. Returns empty if a side changed between two scans. */
    private Optional<Suspects> narrow(boolean mayCount) {
        try {
            MethodChoice choice = choice();
            noteIfOverruled(choice);
            return narrow(choice.method(), Suspects.EVERYTHING, mayCount);
        } catch (SnowshiftException e) {
            throw HashesRefused.orElse(e, plan);
        }
    }

    private Optional<Suspects> narrow(Method method, Suspects suspects, boolean mayCount) {
        return switch (method) {
            case AUTO, SUMS -> {
                step("hashing rows", "sums of row hashes inside each database", 1);
                Suspects inDoubt = bucketSums().nominate(profiles, notes::add);
                yield narrow(MethodPolicy.afterSums(facts, inDoubt.mostRows()), inDoubt, mayCount);
            }
            case JOIN -> joinHashes(suspects, mayCount);
            case HASHES -> fetchHashes(suspects, mayCount);
            case VALUES -> Optional.of(suspects);
        };
    }

    private BucketSums bucketSums() {
        return new BucketSums(plan, MethodPolicy.buckets(facts), MethodPolicy.profiledSides(facts), options.proofs());
    }

    private Optional<Suspects> joinHashes(Suspects suspects, boolean mayCount) {
        try {
            progress.accept("joining the hashes");
            Optional<Suspects> narrowed = join.narrow(suspects, mayCount);
            step("joining the hashes", "each row's hash, joined inside the target", 1);
            return narrowed;
        } catch (SnowshiftException e) {
            notes.add("The hashes could not be joined inside the target, so they came to the client: " + e.describe());
            // An error ends the source's transaction, and a newer snapshot voids what the sums have proven.
            plan.side(Role.SOURCE).restart();
            return fetchHashes(Suspects.EVERYTHING, mayCount);
        }
    }

    private Optional<Suspects> fetchHashes(Suspects suspects, boolean mayCount) {
        step(
                "finding the keys that differ",
                suspects.equals(Suspects.EVERYTHING)
                        ? "each row's hash, from inside each database"
                        : "each row's hash where the sums differed",
                1);
        return new RowHashes(plan, mayCount).narrow(suspects);
    }

    private void noteIfOverruled(MethodChoice choice) {
        Method requested = facts.requested();
        if (requested != Method.AUTO && requested != choice.method()) {
            notes.add("The method " + requested.name().toLowerCase(Locale.ROOT) + " could not be used, since "
                    + choice.reason() + ". The check began with "
                    + choice.method().name().toLowerCase(Locale.ROOT) + " instead.");
        }
    }

    private Optional<KeyCounter> judge(Suspects suspects, Consumer<Difference> listener) {
        KeyCounter tally = new KeyCounter(plan, options.watcher(), listener);
        Recheck recheck = new Recheck(plan);
        try (FetchedRows rows = new FetchedRows(plan, recheck.isOn())) {
            if (!suspects.slices().isEmpty()) {
                String which =
                        suspects.provenRows() == 0 && suspects.slices().get(0).isAll()
                                ? "every row"
                                : String.format(
                                        Locale.ROOT,
                                        "%,d suspect %s",
                                        suspects.mostRows(),
                                        suspects.mostRows() == 1 ? "row" : "rows");
                step("reading rows", "the values of " + which, suspects.slices().size());
            }
            Both<Long> fetched = rows.fetch(suspects.slices());
            if (!suspects.rowCountsMatch(fetched)) {
                return Optional.empty();
            }
            tally.begin(suspects, fetched);
            if (!isSampled && suspects.unfetched().keys() == 0) {
                profiles.addFetched(rows.tally(), fetched, suspects.provenRows());
            }
            MatchedSample same = new MatchedSample(plan, suspects, fetched.source());
            rows.pairUp(same::add, group -> count(group, tally, recheck));
            tally.addSame(same);
        }
        if (recheck.size() > 0) {
            List<KeySlice> slices = recheck.slices();
            step("waiting to look again", "a second look at the keys that differed", slices.size());
            if (recheck.size() == Recheck.MOST_KEYS) {
                notes.add(String.format(
                        Locale.ROOT, "Only the first %,d differing keys got a second look.", Recheck.MOST_KEYS));
            }
            recheck.settle(slices, tally, options.aside());
        }
        return Optional.of(tally);
    }

    private void count(KeyGroup group, KeyCounter tally, Recheck recheck) {
        if (!options.watcher().admit(group.rows(Role.SOURCE), group.rows(Role.TARGET))) {
            return;
        }
        tally.late().add(group);
        // A new stamp in the target alone proves nothing: whatever damaged the row may have set it.
        if (group.isLate(Role.SOURCE)) {
            tally.addPending(group.keys());
            return;
        }
        List<Difference> differences = group.differences();
        if (differences.isEmpty() || !recheck.hold(group)) {
            tally.add(group, differences);
        }
    }

    private void step(String doing, String done, int scansASide) {
        progress.accept(doing);
        steps.add(done);
        scans += scansASide;
    }
}
