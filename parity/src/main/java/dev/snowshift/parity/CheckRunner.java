package dev.snowshift.parity;

import dev.snowshift.config.PersonalData;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.support.Trace;
import dev.snowshift.connections.Connections;
import dev.snowshift.connections.FixedClock;
import dev.snowshift.connections.QueryLabel;
import dev.snowshift.parity.causes.Explanation;
import dev.snowshift.parity.checks.Acceptance;
import dev.snowshift.parity.checks.Check;
import dev.snowshift.parity.partition.MorePartitions;
import dev.snowshift.parity.partition.PartitionScan;
import dev.snowshift.parity.plan.Calibration;
import dev.snowshift.parity.plan.CheckPlan;
import dev.snowshift.parity.plan.FindSql;
import dev.snowshift.parity.plan.HiddenData;
import dev.snowshift.parity.plan.KeyNumbers;
import dev.snowshift.parity.plan.Privacy;
import dev.snowshift.parity.plan.ScanLog;
import dev.snowshift.parity.result.CheckResult;
import dev.snowshift.parity.result.Comparison;
import dev.snowshift.parity.result.Coverage;
import dev.snowshift.parity.result.Evidence;
import dev.snowshift.parity.result.ProofStore;
import dev.snowshift.parity.result.RowDifference;
import dev.snowshift.parity.result.RunListener;
import dev.snowshift.parity.result.SchemaDifference;
import dev.snowshift.parity.result.Status;
import dev.snowshift.parity.scan.HashesRefused;
import dev.snowshift.parity.scan.KeyCounter;
import dev.snowshift.parity.scan.KeyWatcher;
import dev.snowshift.parity.scan.Scan;
import dev.snowshift.parity.scan.ScanOptions;
import dev.snowshift.parity.scan.TableCounts;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import dev.snowshift.parity.value.TimeText;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs checks on one project's connections. Thread-safe. */
public final class CheckRunner {
    private final Connections connections;
    private final RunListener listener;
    private final String run;
    private final ProofStore proofs;
    private final Calibration calibration = new Calibration();
    private final BuildFiles buildFiles = new BuildFiles();

    /** What all the attempts at one check share. */
    private record Job(Check check, Connections own, ScanLog scans, ScanOptions options) {}

    private record Outcome(
            Status status, List<String> reasons, @Nullable Comparison comparison) {
        static Outcome error(String reason) {
            return new Outcome(Status.ERROR, List.of(reason), null);
        }
    }

    /** {@code run} names the run in the labels of its queries. */
    public CheckRunner(Connections connections, RunListener listener, String run) {
        this(connections, listener, run, ProofStore.NONE);
    }

    CheckRunner(Connections connections, RunListener listener, String run, ProofStore proofs) {
        this.proofs = proofs;
        this.connections = connections;
        this.listener = listener;
        this.run = run;
    }

    /** Whatever goes wrong becomes a result with the status {@link Status#ERROR}. */
    public CheckResult run(Check check) {
        return run(check, Runnable::run);
    }

    /** {@code aside} runs the wait before a second look. */
    CheckResult run(Check check, Consumer<Runnable> aside) {
        ScanLog scans = new ScanLog();
        Instant started = Instant.now();
        Outcome outcome;
        Connections own = connections.labelled(new QueryLabel(run, check.name(), check.owner()));
        try {
            outcome = new CheckRetries(own, check.timeout(), doing -> listener.progress(check.name(), doing))
                    .make(() -> attempt(
                            new Job(check, own, scans, new ScanOptions(proofs, aside, KeyWatcher.NONE)),
                            calibration,
                            true,
                            PartitionScan.Request.DUE));
        } catch (SnowshiftException e) {
            Trace.origin(e);
            outcome = Outcome.error(e.describe());
        } catch (OutOfMemoryError e) {
            outcome = Outcome.error("out of memory; set SNOWSHIFT_JAVA_OPTIONS=-Xmx4g, or more");
        } catch (RuntimeException | StackOverflowError e) {
            Trace.origin(e);
            // Its message may quote a value, so only its place is given.
            outcome = Outcome.error("a fault in Snowshift: " + e.getClass().getSimpleName() + " at "
                    + List.of(e.getStackTrace()).stream()
                            .filter(frame -> frame.getClassName().startsWith("dev.snowshift"))
                            .findFirst()
                            .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                            .orElse("an unknown place")
                    + Trace.during());
        }
        List<String> reasons = new ArrayList<>(outcome.reasons());
        // A pivot makes a column's name of a value, and reasons go to alerts.
        reasons.replaceAll(PersonalData::maskShapes);
        Acceptance accept = outcome.status() == Status.FAILED ? check.spec().accept() : null;
        if (accept != null && !accept.holdsAt(started)) {
            reasons.add("it was accepted only until " + accept.until());
        }
        CheckResult result = new CheckResult(
                check.name(),
                check.owner(),
                check.tags(),
                check.minParity(),
                outcome.status(),
                reasons,
                outcome.comparison(),
                started,
                Duration.between(started, Instant.now()),
                accept != null && accept.holdsAt(started) ? "until " + accept.until() + ": " + accept.reason() : null,
                scans.bill());
        Trace.step(check.name(), "recording the result");
        listener.finished(result);
        Trace.endStep();
        return result;
    }

    /** Says how the check would be run, without scanning. */
    public Preview preview(Check check) {
        try (OpenSides sides = new OpenSides()) {
            return Preview.of(
                    new CheckPlan(check, sides.open(check, connections), calibration, true, new ScanLog()),
                    connections.project());
        }
    }

    private Outcome attempt(Job job, Calibration trust, boolean mayReadTails, PartitionScan.Request request) {
        Check check = job.check();
        try (OpenSides sides = new OpenSides()) {
            step(check, "reading the catalogs");
            CheckPlan plan = new CheckPlan(check, sides.open(check, job.own()), trust, mayReadTails, job.scans());
            try {
                return compare(plan, job, request);
            } catch (SnowshiftException failure) {
                throw FailingColumn.namedIn(failure, plan);
            }
        } catch (KeyNumbers.UnlikeKey e) {
            return attempt(job, trust, false, request);
        } catch (HashesRefused e) {
            return attempt(job, Calibration.afterRefusal(e.failure().describe()), false, request);
        } catch (MorePartitions e) {
            return attempt(job, trust, mayReadTails, e.request());
        }
    }

    /** Counts the partitions, and narrows the sides to those that are due. A file is read whole in any case. */
    private Optional<PartitionScan> partition(CheckPlan plan, PartitionScan.Request request) {
        return PartitionScan.settingsOf(plan).map(settings -> {
            step(plan.check(), "counting the partitions");
            return new PartitionScan(plan, settings, proofs, request);
        });
    }

    private Outcome compare(CheckPlan plan, Job job, PartitionScan.Request request) {
        Check check = plan.check();
        List<String> policyNotes = HiddenData.requireNone(plan);
        Both<Optional<String>> unfiltered = Both.of(role -> plan.side(role).countUnfiltered());
        boolean everyRow = listener.takesRows() || check.spec().dms() != null;
        Optional<PartitionScan> partitions = partition(plan, everyRow ? PartitionScan.Request.EVERYTHING : request);
        Scan scan = new Scan(
                plan,
                connections.project(),
                partitions
                        .map(PartitionScan::watcher)
                        .map(job.options()::watchedBy)
                        .orElse(job.options()),
                doing -> step(check, doing));
        try (SampleCollector shown = new SampleCollector(plan, listener)) {
            DmsTrace hops = new DmsTrace(plan);
            CauseCollector explaining = new CauseCollector(plan);

            KeyCounter tally = scan.run(
                    difference -> {
                        hops.add(difference, shown.add(difference));

                        explaining.add(difference, shown.privacy());
                    },
                    everyRow || partitions.isPresent());
            TableCounts whole = partitions.map(some -> some.complete(tally)).orElseGet(tally::ofWholeTable);
            List<SchemaDifference> schema = Verdict.schema(plan);
            List<String> failures = new ArrayList<>(Verdict.failures(plan, schema, whole));
            Trace.step(check.name(), "looking for causes");
            QueriedFacts facts = new QueriedFacts(plan, tally, scan.profiles(), unfiltered);
            Explanation why = explaining.finish(tally, facts, buildFiles);
            // Sums can differ within a tolerance, and then no difference has made the catalogs say what is masked.
            Supplier<Privacy> privacy = () -> tally.counts().differing() > 0 ? shown.privacy() : Privacy.of(plan);
            Totals totals = new Totals(plan, tally.sums(), whole, facts, privacy);
            failures.addAll(totals.failures());
            Evidence evidence = GateEvidence.of(plan, tally, whole.counts(), why.findings(), totals, facts);
            Coverage coverage = partitions.map(some -> some.finish(evidence)).orElse(null);
            hops.trace(job.own());
            plan.scans().addBytes(plan, whole.counts().sourceRows());
            List<RowDifference> samples = hops.label(shown.samples());
            List<String> notes = notes(plan, tally);
            partitions.ifPresent(some -> notes.addAll(some.notes()));
            notes.addAll(scan.notes());
            notes.addAll(policyNotes);
            notes.addAll(shown.privacy().notes());
            notes.addAll(totals.notes());
            notes.addAll(why.notes());
            notes.addAll(facts.notes());
            notes.addAll(hops.notes());
            Comparison comparison = new Comparison(
                    plan.side(Role.SOURCE).summary(FindSql.of(plan, Role.SOURCE, samples)),
                    plan.side(Role.TARGET).summary(FindSql.of(plan, Role.TARGET, samples)),
                    whole.counts(),
                    shown.columns(column -> why.details().changedIn(column).orElse(whole.changedIn(column))),
                    schema,
                    samples,
                    hops.among(why.causes()),
                    why.timeline(),
                    scan.method(),
                    notes,
                    why.findings().newestMissing(),
                    totals.all(),
                    evidence,
                    coverage,
                    explaining.breakdown(why, scan.profiles(), privacy));
            return new Outcome(failures.isEmpty() ? Status.PASSED : Status.FAILED, failures, comparison);
        }
    }

    private static List<String> notes(CheckPlan plan, KeyCounter tally) {
        List<String> notes = new ArrayList<>();
        if (plan.check().spec().sample() != null) {
            notes.add(Verdict.sampleNote(plan.check(), tally.counts()));
        }
        if (!plan.pairing().hasKey() && tally.counts().differing() > 0) {
            notes.add(
                    "There is no key, so a changed row counts as one missing and one extra. The counts by column come from pairing such rows by likeness.");
        }
        plan.lateness()
                .ifPresent(late -> notes.add("Keys whose source row is newer than "
                        + TimeText.format(late.cutoff().truncatedTo(ChronoUnit.SECONDS)) + " UTC are pending."));
        FixedClock clock = plan.side(Role.SOURCE).clock();
        if (clock.wasRead()) {
            notes.add("The check's SQL reads the clock, so both sides were given " + clock.timestamp() + " UTC.");
        }
        notes.addAll(plan.side(Role.SOURCE).notes());
        notes.addAll(plan.side(Role.TARGET).notes());
        notes.addAll(plan.pairing().notes());
        notes.addAll(plan.hashing().notes());
        return notes;
    }

    private void step(Check check, String activity) {
        Trace.step(check.name(), activity);
        listener.progress(check.name(), activity);
    }
}
