package dev.snowshift.sqlfiles.rehearse;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.support.Trace;
import dev.snowshift.connections.TableName;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One job on both warehouses at once: two executions, and the tables that they have in common. */
final class Trial implements AutoCloseable {
    static final String RESULT = "the result";

    final Both<Execution> sides;
    private final JobPlan job;
    private final RealObjects real;
    private final PairComparer comparer;
    private @Nullable TablePair result;

    Trial(JobPlan job, Both<Execution> sides, RealObjects real, PairComparer comparer) {
        this.job = job;
        this.sides = sides;
        this.real = real;
        this.comparer = comparer;
    }

    /** Runs some steps on each side, up to that side's first failure. The sides wait for each other only at the job's result. */
    Both<Optional<Execution.Failure>> run(List<Step> steps, Predicate<String> wanted) {
        int query = job.result().map(steps::indexOf).orElse(-1);
        Both<Optional<Execution.Failure>> failures = runPlain(
                query < 0 ? steps : steps.subList(0, query), wanted, new Both<>(Optional.empty(), Optional.empty()));
        if (query < 0 || failures.source().isPresent()) {
            return failures;
        }
        return runPlain(steps.subList(query + 1, steps.size()), wanted, runResult(steps.get(query), failures));
    }

    /** Returns the tables that both sides have and that pass the test by name, and then the job's result. */
    List<TablePair> pairs(Predicate<String> isWritten, List<String> lone) {
        Both<Map<String, TableName>> tables = sides.map(Execution::tables);
        Map<String, TableName> others = new TreeMap<>(tables.target());
        List<TablePair> pairs = new ArrayList<>();
        tables.source().forEach((name, copy) -> {
            TableName source = sides.source().realName(copy);
            TableName twin = sides.target().copyOf(source);
            boolean exists = others.values().remove(twin);
            if (isWritten.test(source.table()) || isWritten.test(twin.table().toLowerCase(Locale.ROOT))) {
                if (exists) {
                    pairs.add(new TablePair(
                            name, source, comparer.side(Role.SOURCE, copy), comparer.side(Role.TARGET, twin)));
                } else {
                    lone.add("only Redshift has " + name);
                }
            }
        });
        others.forEach((name, copy) -> {
            if (isWritten.test(copy.table().toLowerCase(Locale.ROOT))) {
                lone.add("only Snowflake has "
                        + name.replaceFirst("^" + Pattern.quote(real.snowflakeDatabase + "."), ""));
            }
        });
        return pairs;
    }

    Optional<TablePair> result() {
        return Optional.ofNullable(result);
    }

    /** Keeps the rows of a query on each side, paired by position. Returns empty if either side refuses. */
    Optional<TablePair> capture(String name, Both<String> queries) {
        Both<TableName> tables = sides.map(Execution::newCapture);
        try {
            List<String> columns = sides.source().columnsOf(queries.source());
            for (Role role : Role.values()) {
                sides.get(role).keep(queries.get(role), tables.get(role), columns);
            }
        } catch (SnowshiftException refused) {
            Trace.origin(refused);
            return Optional.empty();
        }
        return Optional.of(pair(name, tables));
    }

    @Override
    public void close() {
        both(side -> {
            sides.get(side).close();
            return true;
        });
    }

    <T> Both<T> both(Function<Role, T> work) {
        return Both.of(role -> role).inParallel(work);
    }

    private Both<Optional<Execution.Failure>> runResult(Step step, Both<Optional<Execution.Failure>> earlier) {
        Both<TableName> tables = sides.map(Execution::newCapture);
        List<String> columns;
        try {
            columns = sides.source().startResult(step);
        } catch (SnowshiftException refused) {
            return new Both<>(
                    Optional.of(new Execution.Failure(step, sides.source().withRealNames(refused.describe()))),
                    earlier.target());
        }
        result = pair(RESULT, tables);
        return both(role -> earlier.get(role).or(() -> sides.get(role).runInto(step, tables.get(role), columns)));
    }

    private Both<Optional<Execution.Failure>> runPlain(
            List<Step> steps, Predicate<String> wanted, Both<Optional<Execution.Failure>> earlier) {
        return both(role -> {
            Optional<Execution.Failure> failure = earlier.get(role);
            for (int i = 0; i < steps.size() && failure.isEmpty(); i++) {
                failure = sides.get(role).run(steps.get(i), wanted);
            }
            return failure;
        });
    }

    private TablePair pair(String name, Both<TableName> tables) {
        return new TablePair(
                name, null, comparer.side(Role.SOURCE, tables.source()), comparer.side(Role.TARGET, tables.target()));
    }
}
