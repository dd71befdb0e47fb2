package dev.snowshift.mirror;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.support.Trace;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.s3.S3Url;
import dev.snowshift.parity.value.Both;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One try at a table: unload, read the manifest, copy, verify, publish, tidy up. Each step runs in its service's lane. */
final class LoadAttempt {
    /** An incremental load has found that it would not make the target equal to the source. */
    static final class Drift extends RuntimeException {
        private static final long serialVersionUID = 1;

        Drift(String how) {
            super(how);
        }
    }

    private final MirrorRun run;
    private final TargetDatabase destination;
    private final TableJob job;
    private final int rank;
    private final MirrorOptions options;
    private final @Nullable String drift;
    private final TargetState state;
    private final LoadId id;
    private final CompletableFuture<TargetGuard> admission;
    private final List<String> notes = new ArrayList<>();
    private Instant started = Instant.now();
    private @Nullable LoadPlan plan;

    /** Starts to check the target. Nothing else happens until {@link #load}. {@code drift} is what stopped an incremental try. */
    LoadAttempt(
            MirrorRun run,
            TargetDatabase destination,
            TableJob job,
            int rank,
            @Nullable String drift,
            TargetState state) {
        this.run = run;
        this.destination = destination;
        this.job = job;
        this.rank = rank;
        this.options = run.options;
        this.drift = drift;
        this.state = state;
        this.id = destination.nextLoad(job, state);
        this.admission = state.live() == null
                ? CompletableFuture.completedFuture(new TargetGuard(state, null, ""))
                : run.snowflakeLane.submit(rank, () -> {
                    Trace.step(job.name(), "inspecting the target");
                    return run.snowflake.use(session -> TargetGuard.of(job, state, options, session));
                });
    }

    CompletableFuture<?> checked() {
        return admission.handle((admitted, refusal) -> true);
    }

    CompletableFuture<TableResult> load() {
        return admission
                .thenCompose(admitted ->
                        run.redshiftLane.submit(rank, () -> run.redshift.use(session -> unload(session, admitted))))
                .thenCompose(extract -> run.s3Lane
                        .submit(rank, () -> {
                            Trace.step(job.name(), "reading the manifest");
                            return Manifest.read(
                                    run.s3(),
                                    extract.plan().folder(),
                                    extract.moved().rows());
                        })
                        .thenCompose(manifest -> run.snowflakeLane
                                .submit(rank, () -> run.snowflake.use(session -> publish(session, extract, manifest)))
                                .thenCompose(published -> run.s3Lane.submit(rank, () -> finish(extract, manifest)))));
    }

    private Extract unload(Session redshift, TargetGuard admitted) {
        started = Instant.now();
        step(MirrorListener.Step.UNLOADING);
        Unloader unloader = new Unloader(
                redshift,
                new LoadPlanner(run.project, job, id, destination.workspace(), options, admitted, drift != null));
        Extract extract = run.lockWatch.during(
                redshift,
                () -> SessionPool.inSnapshot(redshift, () -> {
                    LoadPlan made = unloader.plan();
                    plan = made;
                    Checksums checksums = run.calibrator.checksums(made);
                    LoadPlan narrowed = PartitionDiff.of(made, checksums, drift != null)
                            .flatMap(diff ->
                                    run.snowflake.use(snowflake -> diff.choose(new Both<>(redshift, snowflake))))
                            .map(made::only)
                            .orElse(made);
                    plan = narrowed;
                    return unloader.unload(narrowed, checksums.of(narrowed));
                }));
        PartitionDiff.Choice partitions = extract.plan().partitions();
        if (partitions != null || drift != null) {
            notes.add((partitions == null ? "reloaded in full" : partitions.note())
                    + (drift == null ? "; the others were hashed, and are equal" : ", because " + drift));
        }
        step(MirrorListener.Step.WAITING);
        return extract;
    }

    private boolean publish(Session snowflake, Extract extract, Manifest manifest) {
        step(MirrorListener.Step.COPYING);
        StagedTable staged = new StagedTable(extract.plan());
        snowflake.execute(staged.create(extract.nextIdentities()));
        manifest.copy(snowflake, staged::copy);
        Instant copied = Instant.now();

        step(MirrorListener.Step.VERIFYING);
        Verifier verifier = new Verifier(snowflake, extract);
        verifier.requireStagedEqual();
        verifier.requireNothingLost();
        new SuperDigests(extract.plan()).create().ifPresent(snowflake::execute);
        verifier.drift().ifPresent(how -> {
            throw new Drift(how);
        });

        step(MirrorListener.Step.PUBLISHING);
        Publication publication = new Publication(
                extract.plan(),
                extract.moved().rows(),
                verifier.replacesOldVersions(),
                extract.nextIdentities(),
                () -> auditRow(extract, manifest).time("COPIED_AT", copied));
        SessionPool.script(snowflake, publication.statements(snowflake));
        notes.addAll(publication.notes());
        return true;
    }

    private TableResult finish(Extract extract, Manifest manifest) {
        Trace.step(job.name(), "deleting its files");
        S3Url folder = run.staging.url().resolve(id.targetFolder());
        try {
            run.s3()
                    .delete(
                            folder,
                            run.s3().list(folder).keySet().stream()
                                    .filter(id::outdatesObject)
                                    .toList());
        } catch (SnowshiftException e) {
            notes.add("its files are still on S3 until its next load: " + e.describe());
        }

        return new TableResult(
                job.name(),
                job.target().toString(),
                TableResult.Status.LOADED,
                extract.plan().mode(),
                extract.moved().rows(),
                manifest.bytes(),
                manifest.parts().size(),
                extract.plan().verifies(),
                extract.plan().excluded(),
                Duration.between(started, Instant.now()),
                List.copyOf(notes),
                null);
    }

    /** Returns whether another load, or a person, has changed the target since this attempt looked at it. */
    boolean wasOvertaken() {
        boolean watchesRows = state.live() != null
                && !state.live().isView()
                && !job.isBackfill()
                && (!options.has(MirrorOptions.Flag.REPLACE) || (plan != null && plan.partitions() != null));
        return run.snowflake.use(session ->
                !session.value("SELECT " + destination.workspace().audit().rivals(id, job.target()))
                                .equals("0")
                        || (watchesRows
                                && !session.value("SELECT " + TargetCatalog.changeToken(job.target()))
                                        .equals(state.changeToken())));
    }

    /** Records the failure and removes what the attempt made. What can't be removed now goes after the next load. */
    void abandon(String error) {
        Trace.step(job.name(), "tidying up");
        List<String> script =
                new ArrayList<>(List.of(destination.workspace().audit().failed(auditRow(), error)));
        if (plan != null) {
            script.add(StagedTable.drop(plan.stagedSql()));
            script.add(StagedTable.drop(new SuperDigests(plan).table()));
            S3Url folder = plan.folder();
            ignoringFailure(() -> run.s3().empty(folder));
        }
        ignoringFailure(() -> run.snowflake.run(session -> SessionPool.script(session, script)));
    }

    TableResult failure(String error) {
        return job.result(TableResult.Status.ERROR, error)
                .after(plan == null ? null : plan.mode(), Duration.between(started, Instant.now()), notes);
    }

    private static void ignoringFailure(Runnable tidying) {
        try {
            tidying.run();
        } catch (SnowshiftException secondFailure) {
            // The first one is the one to report.
        }
    }

    private AuditTable.Row auditRow() {
        AuditTable.Row row =
                new AuditTable.Row(destination.runId(), job).load(id).time("STARTED_AT", started);
        return plan == null ? row : row.plan(plan);
    }

    private AuditTable.Row auditRow(Extract extract, Manifest manifest) {
        return auditRow()
                .text(
                        "RANGE_TO",
                        job.isBackfill()
                                ? Backfill.cutoff(job).text()
                                : extract.highWater().isEmpty() ? null : extract.highWater())
                .sql("ROWS_LOADED", extract.moved().rows())
                .sql("BYTES", manifest.bytes())
                .sql("FILES", manifest.parts().size())
                .sql("VERIFIED", extract.plan().verifies())
                .time("UNLOADED_AT", extract.finished());
    }

    private void step(MirrorListener.Step step) {
        Trace.step(job.name(), step.name().toLowerCase(Locale.ROOT));
        run.listener.step(job.name(), step);
    }
}
