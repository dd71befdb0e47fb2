package dev.snowshift.sqlfiles.rehearse;

import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Engine;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import dev.snowshift.reports.Words;
import dev.snowshift.reports.rehearsal.JobResult;
import dev.snowshift.sqlfiles.confine.CommonTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a job's two sides first part. It runs the job again one statement at a time, which also finds a difference that a later
 * statement would hide. If that statement has CTEs, one more run stops just before it, and compares those in order.
 */
final class DifferenceSearch {
    private final JobPlan job;
    private final Supplier<Trial> trials;
    private final PairComparer comparer;
    private final Both<Engine> engines;
    private final List<String> leftOut;
    private final boolean showsValues;
    private final boolean rollsBack;

    /** {@code leftOut} are the columns that are known to differ by chance. */
    DifferenceSearch(
            JobPlan job,
            Supplier<Trial> trials,
            PairComparer comparer,
            Both<Engine> engines,
            List<String> leftOut,
            boolean showsValues) {
        this.job = job;
        this.trials = trials;
        this.comparer = comparer;
        this.engines = engines;
        this.leftOut = leftOut;
        this.showsValues = showsValues;
        this.rollsBack = job.steps().stream()
                .flatMap(step -> Stream.concat(
                        Stream.of(step.verb()), step.snowflake().stream().map(this::verb)))
                .anyMatch(verb -> verb.matches("rollback|abort"));
    }

    Optional<JobResult.FirstDifference> find() {
        return statement().map(found -> commonTable(found).orElse(found));
    }

    private Optional<JobResult.FirstDifference> statement() {
        try (Trial trial = trials.get()) {
            Set<String> written = new HashSet<>();
            boolean inTransaction = false;
            for (Step step : job.steps()) {
                Both<Optional<Execution.Failure>> failures = trial.run(List.of(step), this::isRun);
                if (failures.source().isPresent()) {
                    return Optional.empty();
                } else if (failures.target().isPresent()) {
                    return Optional.of(at(step, failures.target().get().message()));
                }
                Stream.of(Role.values())
                        .flatMap(role -> step.written().get(role).stream())
                        .forEach(table -> written.add(table.key()));
                written.addAll(step.verb().equals("call") ? job.written() : Set.of());
                inTransaction = rollsBack
                        && (step.verb().matches("begin|start")
                                || (inTransaction && !step.verb().matches("commit|end|rollback|abort|truncate")));
                Optional<JobResult.FirstDifference> found =
                        inTransaction ? Optional.empty() : after(step, trial, written);
                if (found.isPresent()) {
                    return found;
                } else if (!inTransaction) {
                    written.clear();
                }
            }
        }
        return Optional.empty();
    }

    private Optional<JobResult.FirstDifference> after(Step step, Trial trial, Set<String> written) {
        List<String> lone = new ArrayList<>();
        List<TablePair> pairs = new ArrayList<>(written.isEmpty() ? List.of() : trial.pairs(written::contains, lone));
        trial.result().filter(result -> job.result().equals(Optional.of(step))).ifPresent(pairs::add);
        List<NameUses.Named> inSnowflake = step.written().target();
        if (!step.verb().matches("drop|alter") && !inSnowflake.isEmpty()) {
            step.written().source().stream()
                    .findFirst()
                    .filter(job::isTemporary)
                    .flatMap(table -> {
                        NameUses.Named twin = inSnowflake.stream()
                                .filter(other -> other.key().equals(table.key()))
                                .findFirst()
                                .orElse(inSnowflake.get(inSnowflake.size() - 1));
                        return trial.capture(
                                table.name(),
                                new Both<>(
                                        "SELECT * FROM " + spelled(Role.SOURCE, table),
                                        "SELECT * FROM " + spelled(Role.TARGET, twin)));
                    })
                    .ifPresent(pairs::add);
        }
        // Hand-written SQL may drop or build a table at another moment, so a lone table counts only if it is lone at
        // the end.
        boolean isLast = step.equals(job.steps().get(job.steps().size() - 1));
        return firstDiffering(pairs)
                .map(found -> explained(at(step, ""), null, found))
                .or(() -> lone.stream()
                        .findFirst()
                        .filter(table -> isLast || step.snowflake().isEmpty())
                        .map(table -> at(step, Words.sentence(table))));
    }

    private Optional<JobResult.FirstDifference> commonTable(JobResult.FirstDifference found) {
        Step step = job.steps().get(found.statement() - 1);
        Map<String, CommonTable> inSnowflake = new HashMap<>();
        step.snowflake()
                .forEach(sql ->
                        CommonTable.in(sql, engines.target()).forEach(table -> inSnowflake.put(table.name(), table)));
        List<CommonTable> tables = CommonTable.in(step.redshift(), engines.source()).stream()
                .filter(table -> inSnowflake.containsKey(table.name()))
                .toList();
        if (tables.isEmpty() || rollsBack) {
            return Optional.empty();
        }
        try (Trial trial = trials.get()) {
            trial.run(job.steps().subList(0, found.statement() - 1), this::isRun);
            for (CommonTable table : tables) {
                CommonTable twin = Objects.requireNonNull(inSnowflake.get(table.name()));
                Optional<PairComparer.Compared> differing =
                        firstDiffering(trial.capture(table.name(), new Both<>(table.query(), twin.query())).stream()
                                .toList());
                if (differing.isPresent()) {
                    return Optional.of(explained(
                            new JobResult.FirstDifference(
                                    step.number(), step.line(), null, null, "", table.text(), twin.text()),
                            table.name(),
                            differing.get()));
                }
            }
        }
        return Optional.empty();
    }

    private Optional<PairComparer.Compared> firstDiffering(List<TablePair> pairs) {
        return comparer.compare(job.path(), pairs, leftOut, showsValues).stream()
                .filter(PairComparer.Compared::differs)
                .findFirst();
    }

    private JobResult.FirstDifference explained(
            JobResult.FirstDifference place, @Nullable String cte, PairComparer.Compared found) {
        List<String> columns = comparer.differingColumns(found);
        String cause = (Words.sentence(found.difference()) + " " + comparer.cause(found, columns, showsValues)).strip();
        return new JobResult.FirstDifference(
                place.statement(),
                place.line(),
                cte,
                columns.isEmpty() ? null : columns.get(0).toLowerCase(Locale.ROOT),
                cause,
                place.redshift(),
                place.snowflake());
    }

    /** Other sessions do the comparing, so each statement is committed at once, unless the job relies on a rollback. */
    private boolean isRun(String statement) {
        return rollsBack || !statement.matches("(?is)(begin|start|commit|end)\\b[\\w\\s,]*");
    }

    private String verb(String snowflake) {
        return Step.verb(snowflake, engines.target().dialect());
    }

    private String spelled(Role role, NameUses.Named table) {
        Dialect dialect = engines.get(role).dialect();
        return table.name().startsWith("#")
                ? table.name()
                : Stream.concat(
                                Stream.ofNullable(table.schema()).flatMap(schema -> Stream.of(schema.split("\\.", 2))),
                                Stream.of(table.name()))
                        .map(dialect::quote)
                        .collect(Collectors.joining("."));
    }

    private static JobResult.FirstDifference at(Step step, String cause) {
        return new JobResult.FirstDifference(
                step.number(), step.line(), null, null, cause, step.redshift(), String.join(";\n", step.snowflake()));
    }
}
