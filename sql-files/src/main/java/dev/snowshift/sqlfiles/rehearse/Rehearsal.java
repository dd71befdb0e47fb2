package dev.snowshift.sqlfiles.rehearse;

import dev.snowshift.config.Project;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.support.Trace;
import dev.snowshift.connections.Connections;
import dev.snowshift.connections.DefaultConnections;
import dev.snowshift.connections.FixedClock;
import dev.snowshift.connections.QueryLabel;
import dev.snowshift.mirror.FileFormat;
import dev.snowshift.mirror.Mirror;
import dev.snowshift.mirror.MirrorOptions;
import dev.snowshift.parity.ParityRun;
import dev.snowshift.parity.checks.Check;
import dev.snowshift.parity.value.Both;
import dev.snowshift.reports.rehearsal.JobResult;
import dev.snowshift.sqlfiles.confine.Unconfined;
import dev.snowshift.sqlfiles.translate.FileTranslator;
import dev.snowshift.sqlfiles.verify.Comparer;
import dev.snowshift.sqlfiles.verify.Verification;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Rehearses jobs on the project's source and target. They share one set of copies, and no job sees what another wrote. */
public final class Rehearsal {
    private static final int MIRRORED_AT_ONCE = 4;
    private static final Duration LOCK_WAIT = Duration.ofSeconds(20);

    /** Hears how a rehearsal goes. */
    public interface Listener {
        default void progress(String subject, String doing) {}

        default void finished(JobResult job) {}
    }

    private final Connections connections;
    private final Both<String> names;
    private final FileTranslator translator;
    private final RehearsalOptions options;
    private final FixedClock clock;
    private final Listener listener;

    public Rehearsal(Connections connections, FileTranslator translator, RehearsalOptions options, Listener listener) {
        this.connections = connections.labelled(new QueryLabel(ParityRun.newId(), "rehearsal", null));
        this.names =
                new Both<>(Verification.source(connections), DefaultConnections.target(connections.project(), null));
        this.translator = translator;
        this.options = options;
        // A fixed clock takes the next whole second.
        this.clock = new FixedClock(options.clock().minusSeconds(1));
        this.listener = listener;
    }

    /** Returns a result for each job, in order. The rules of {@code checks} apply to the tables that they name. */
    public List<JobResult> run(List<Job> jobs, List<Check> checks) {
        Project project = connections.project();
        Map<Job, JobResult> results = new HashMap<>();
        try (Scratch scratch = new Scratch(connections, names);
                Comparer comparer = new Comparer(project)) {
            RealObjects real = new RealObjects(scratch, project, options.copiesViews());
            scratch.removeLeftovers();
            Map<Job, JobPlan> plans = new LinkedHashMap<>();
            for (Job job : jobs) {
                attempt(job, () -> {
                            plans.put(
                                    job,
                                    new JobPlanner(job, real, names.map(connections::engine), translator, clock)
                                            .plan());
                            return Optional.empty();
                        })
                        .ifPresent(result -> results.put(job, result));
            }
            plans.keySet().forEach(job -> listener.progress(job.path(), "copying its inputs"));
            Copies copies = new Copies(scratch, real, clock);
            copies.make(
                    List.copyOf(plans.values()),
                    options,
                    new Mirror(
                            connections,
                            new MirrorOptions(
                                    names.source(),
                                    names.target(),
                                    FileFormat.PARQUET,
                                    MIRRORED_AT_ONCE,
                                    LOCK_WAIT,
                                    Set.of())),
                    project);
            PairComparer pairs = new PairComparer(comparer, scratch, real, project, checks);
            plans.forEach((job, plan) -> attempt(
                            job,
                            () -> Optional.of(new JobRehearsal(
                                            plan,
                                            scratch,
                                            real,
                                            copies,
                                            pairs,
                                            clock,
                                            doing -> listener.progress(job.path(), doing))
                                    .run()))
                    .ifPresent(result -> results.put(job, result)));
        }
        return jobs.stream().map(results::get).toList();
    }

    /** One job's trouble is its result, and stops no other. */
    private Optional<JobResult> attempt(Job job, Supplier<Optional<JobResult>> work) {
        Optional<JobResult> result;
        try {
            result = work.get();
        } catch (Unproven | Unconfined why) {
            result = Optional.of(JobResult.of(job.path(), JobResult.Status.UNPROVEN, String.valueOf(why.getMessage())));
        } catch (SnowshiftException e) {
            Trace.origin(e);
            result = Optional.of(JobResult.of(job.path(), JobResult.Status.ERROR, e.describe()));
        }
        if (connections.isCancelled()) {
            throw SnowshiftException.failure("cancelled");
        }
        result.ifPresent(listener::finished);
        return result;
    }
}
