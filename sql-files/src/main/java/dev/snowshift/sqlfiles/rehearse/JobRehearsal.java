package dev.snowshift.sqlfiles.rehearse;

import dev.snowshift.connections.Engine;
import dev.snowshift.connections.FixedClock;
import dev.snowshift.connections.Table;
import dev.snowshift.connections.TableName;
import dev.snowshift.parity.checks.SideSpec;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import dev.snowshift.reports.Words;
import dev.snowshift.reports.rehearsal.JobResult;
import dev.snowshift.sqlfiles.verify.QueryWords;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one job on both sides, and decides what that has shown. */
final class JobRehearsal {
    private final JobPlan job;
    private final Function<Role, Execution> executions;
    private final RealObjects real;
    private final Copies copies;
    private final PairComparer comparer;
    private final Both<Engine> engines;
    private final FixedClock clock;
    private final Consumer<String> progress;
    private final boolean showsValues;
    private final List<String> notes = new ArrayList<>();
    private final List<String> leftOut = new ArrayList<>();
    private final Instant started = Instant.now();
    private List<PairComparer.Compared> tables = List.of();

    JobRehearsal(
            JobPlan job,
            Scratch scratch,
            RealObjects real,
            Copies copies,
            PairComparer comparer,
            FixedClock clock,
            Consumer<String> progress) {
        this.job = job;
        this.executions = role -> new Execution(role, job, scratch, real, copies, clock);
        this.real = real;
        this.copies = copies;
        this.comparer = comparer;
        this.engines = Both.of(role -> scratch.session(role).engine());
        this.clock = clock;
        this.progress = progress;
        this.showsValues = comparer.mayShowValues(job);
    }

    JobResult run() {
        progress.accept("running");
        try (Trial trial = newTrial()) {
            Both<Optional<Execution.Failure>> failures = trial.run(job.steps(), statement -> true);
            trial.sides.source().finish();
            trial.sides.target().finish();
            if (failures.source().isPresent()) {
                return result(
                        JobResult.Status.UNPROVEN, failed(failures.source().get(), "Redshift"), null);
            } else if (failures.target().isPresent()) {
                return result(
                        JobResult.Status.DIFFERS, failed(failures.target().get(), "Snowflake"), search().orElse(null));
            }
            progress.accept("comparing");
            List<String> lone = new ArrayList<>();
            List<TablePair> pairs = new ArrayList<>(trial.pairs(job.written()::contains, lone));
            trial.result().ifPresent(pairs::add);
            tables = comparer.compare(job.path(), pairs, List.of(), showsValues).stream()
                    .map(found -> withoutIdentities(found, trial))
                    .toList();
            List<PairComparer.Compared> differing =
                    tables.stream().filter(PairComparer.Compared::differs).toList();
            return lone.isEmpty() && differing.isEmpty() ? agreement(trial) : disagreement(differing, lone);
        }
    }

    private JobResult agreement(Trial trial) {
        if (!wroteRows(trial)) {
            return result(
                    JobResult.Status.UNPROVEN,
                    "it writes and returns no rows on these inputs, so nothing is proven",
                    null);
        }
        String same = "the same "
                + Words.count(
                        tables.stream()
                                .mapToLong(table -> table.result().counts().matched())
                                .sum(),
                        "row") + " in "
                + (tables.size() == 1 ? tables.get(0).pair().name() : Words.count(tables.size(), "table"));
        tables.stream()
                .filter(table -> table.result().counts().compared() == 0)
                .forEach(table -> notes.add(table.pair().name() + " is empty on both sides"));
        job.uncalled().forEach(routine -> notes.add(routine + " is created but never called, so it is not proven"));
        return job.omitted().isEmpty()
                ? result(JobResult.Status.SAME, same, null)
                : result(JobResult.Status.UNPROVEN, job.omitted().get(0) + "; the rest gives " + same, null);
    }

    private JobResult disagreement(List<PairComparer.Compared> differing, List<String> lone) {
        String how = Stream.concat(lone.stream(), differing.stream().map(PairComparer.Compared::difference))
                .collect(Collectors.joining("; "));
        progress.accept("running it again on Redshift");
        if (lone.isEmpty() && differOnlyByChance(differing)) {
            return result(
                    JobResult.Status.UNPROVEN,
                    how + ", but Redshift's own rows differ like that from one run to the next",
                    null);
        }
        Optional<JobResult.FirstDifference> first = search();
        Optional<String> chance = first.flatMap(found -> QueryWords.chanceIn(
                        clock.bindEverywhere(found.redshift(), engines.source().dialect()),
                        engines.source().dialect()))
                .filter(why -> leftOut.isEmpty());
        return result(
                chance.isPresent() ? JobResult.Status.UNPROVEN : JobResult.Status.DIFFERS,
                how
                        + chance.map(why -> ", but the statement at which they part is not deterministic: " + why)
                                .orElse(""),
                first.orElse(null));
    }

    /** A column in which two runs on Redshift differ says nothing about Snowflake, but the table's other columns still do. */
    private boolean differOnlyByChance(List<PairComparer.Compared> differing) {
        try (Execution again = executions.apply(Role.SOURCE)) {
            again.prepare();
            TableName result = again.newCapture();
            for (Step step : job.steps()) {
                if ((job.result().equals(Optional.of(step))
                                ? again.runInto(step, result, again.startResult(step))
                                : again.run(step, statement -> true))
                        .isPresent()) {
                    return false;
                }
            }
            again.finish();
            boolean allByChance = true;
            for (PairComparer.Compared table : differing) {
                TableName name = table.pair().real();
                allByChance &= isChance(table, comparer.side(Role.SOURCE, name == null ? result : again.copyOf(name)));
            }
            return allByChance;
        }
    }

    private boolean isChance(PairComparer.Compared table, SideSpec again) {
        PairComparer.Compared own = comparer.compare(
                        job.path(), List.of(table.pair().against(again)), table.leftOut(), false)
                .get(0);
        if (!own.differs()) {
            return false;
        }
        List<String> unstable = comparer.differingColumns(own);
        if (unstable.isEmpty() || unstable.size() == own.comparison().columns().size()) {
            return true;
        }
        leftOut.addAll(unstable);
        notes.add("two runs on Redshift differ in " + String.join(", ", unstable) + " of "
                + table.pair().name());
        return !comparer.compare(
                        job.path(),
                        List.of(table.pair()),
                        Stream.concat(table.leftOut().stream(), unstable.stream())
                                .toList(),
                        false)
                .get(0)
                .differs();
    }

    private PairComparer.Compared withoutIdentities(PairComparer.Compared found, Trial trial) {
        TableName name = found.pair().real();
        List<String> identities = name == null || !found.differs()
                ? List.of()
                : comparer.identities(trial.sides.source().copyOf(name));
        if (identities.isEmpty()
                || identities.size() == found.comparison().columns().size()) {
            return found;
        }
        leftOut.addAll(identities);
        notes.add(String.join(", ", identities) + " of " + name + " is an IDENTITY column, and was not compared");
        return comparer.compare(job.path(), List.of(found.pair()), identities, showsValues)
                .get(0);
    }

    /** Rows that were only copied prove nothing. A procedure reports no count, so its tables are compared with what they held before. */
    private boolean wroteRows(Trial trial) {
        Set<TableName> inputs = job.inputs().stream().map(Table::name).collect(Collectors.toSet());
        Set<String> rebuilt = job.steps().stream()
                .filter(step -> step.verb().matches("create|select|alter"))
                .flatMap(step -> step.written().source().stream())
                .map(NameUses.Named::name)
                .collect(Collectors.toSet());
        List<TablePair> filled = tables.stream()
                .filter(table -> table.result().counts().matched() > 0)
                .map(PairComparer.Compared::pair)
                .toList();
        boolean drops = job.steps().stream().anyMatch(step -> step.verb().matches("drop|alter"));
        return filled.stream()
                        .anyMatch(pair -> pair.real() == null
                                || trial.sides.source().hasChanged(pair.real().table())
                                || !inputs.contains(pair.real())
                                || (drops && rebuilt.contains(pair.real().table())))
                || filled.stream()
                        .anyMatch(pair -> comparer.compare(
                                        job.path(),
                                        List.of(pair.against(comparer.side(
                                                Role.SOURCE, copies.onRedshift(Objects.requireNonNull(pair.real()))))),
                                        List.of(),
                                        false)
                                .get(0)
                                .differs());
    }

    private Optional<JobResult.FirstDifference> search() {
        progress.accept("looking for the first difference");
        return new DifferenceSearch(job, this::newTrial, comparer, engines, leftOut, showsValues).find();
    }

    private Trial newTrial() {
        Trial trial = new Trial(job, Both.of(role -> role).inParallel(executions), real, comparer);
        try {
            trial.both(role -> {
                trial.sides.get(role).prepare();
                return true;
            });
            return trial;
        } catch (RuntimeException e) {
            trial.close();
            throw e;
        }
    }

    private static String failed(Execution.Failure failure, String warehouse) {
        return "statement " + failure.step().number() + " (line "
                + failure.step().line() + ") fails on " + warehouse + ": "
                + failure.message().replaceFirst("^[\\w-]+: ", "");
    }

    private JobResult result(JobResult.Status status, String message, JobResult.@Nullable FirstDifference first) {
        job.omitted().stream().filter(why -> !message.contains(why)).forEach(notes::add);
        return new JobResult(
                job.path(),
                status,
                message,
                tables.stream()
                        .map(table -> new JobResult.WrittenTable(table.pair().name(), table.result()))
                        .toList(),
                first,
                List.copyOf(notes),
                Duration.between(started, Instant.now()));
    }
}
