package dev.snowshift.sqlfiles.rehearse;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Access;
import dev.snowshift.connections.Connections;
import dev.snowshift.connections.DefaultConnections;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.FixedClock;
import dev.snowshift.connections.QueryLabel;
import dev.snowshift.connections.ReadOnlySql;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.redshift.QueryLog;
import dev.snowshift.connections.translation.ProjectTranslator;
import dev.snowshift.parity.ParityRun;
import dev.snowshift.parity.value.Both;
import dev.snowshift.reports.rehearsal.JobResult;
import dev.snowshift.reports.rehearsal.Workload;
import dev.snowshift.sqlfiles.verify.Comparer;
import dev.snowshift.sqlfiles.verify.Proof;
import dev.snowshift.sqlfiles.verify.QueryProver;
import dev.snowshift.sqlfiles.verify.Verification;
import dev.snowshift.translator.Catalog;
import dev.snowshift.translator.Translation;
import dev.snowshift.translator.Translator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Proves the SELECTs in Redshift's log on the real tables of both warehouses. It only reads. */
public final class WorkloadRehearsal {
    /** Drivers and tools read these to list tables. They are no part of the workload. */
    private static final Pattern CATALOG =
            Pattern.compile("\\b(from|join) \\(*\"?(pg_|information_schema|stl_|stv_|svv_|svl_|svcs_|sys_)");

    private static final class Group {
        final List<QueryLog.Runs> runs = new ArrayList<>();

        long count() {
            return runs.stream().mapToLong(QueryLog.Runs::count).sum();
        }
    }

    private final Connections connections;
    private final Both<String> names;
    private final Translator translator;
    private final Dialect redshift;
    private final FixedClock clock = new FixedClock(Instant.now());
    private final Rehearsal.Listener listener;

    public WorkloadRehearsal(Connections connections, Catalog catalog, Rehearsal.Listener listener) {
        this.connections = connections.labelled(new QueryLabel(ParityRun.newId(), "rehearsal", null));
        this.names =
                new Both<>(Verification.source(connections), DefaultConnections.target(connections.project(), null));
        this.translator = ProjectTranslator.of(connections.project(), catalog);
        this.redshift = connections.engine(names.source()).dialect();
        this.listener = listener;
    }

    /** Tries the latest query of each of the {@code most} commonest shapes. */
    public Workload run(int days, int most) {
        Map<String, Group> groups = new HashMap<>();
        try (Session session = connections.open(names.source(), Access.READ_ONLY);
                Comparer comparer = new Comparer(connections.project())) {
            QueryLog log = new QueryLog(session);
            log.read(days, runs -> {
                String shape = QueryShape.of(runs.text(), redshift);
                if (shape.contains(" from ") && !CATALOG.matcher(shape).find()) {
                    groups.computeIfAbsent(shape, first -> new Group()).runs.add(runs);
                }
            });
            QueryProver prover = new QueryProver(
                    connections,
                    comparer,
                    ProjectTranslator.options(connections.project()),
                    names.source(),
                    names.target());
            List<Workload.Shape> shapes = new ArrayList<>();
            Set<Group> proven = new HashSet<>();
            groups.entrySet().stream()
                    .sorted(Comparator.<Map.Entry<String, Group>>comparingLong(
                                    group -> -group.getValue().count())
                            .thenComparing(Map.Entry::getKey))
                    .limit(most)
                    .forEach(group -> {
                        QueryLog.Runs latest =
                                Collections.max(group.getValue().runs, Comparator.comparingLong(QueryLog.Runs::id));
                        Workload.Shape shape =
                                prove("query " + latest.id(), log.wholeText(latest), group.getValue(), prover);
                        listener.finished(shape.result());
                        shapes.add(shape);
                        if (shape.result().status() == JobResult.Status.SAME) {
                            proven.add(group.getValue());
                        }
                    });
            return new Workload(
                    days,
                    shares(groups.values(), proven, runs -> "all").stream()
                            .findFirst()
                            .orElse(new Workload.Share("all", 0, 0)),
                    groups.size(),
                    shares(groups.values(), proven, QueryLog.Runs::user),
                    shares(groups.values(), proven, QueryLog.Runs::tool),
                    shapes);
        }
    }

    private Workload.Shape prove(String name, String sql, Group group, QueryProver prover) {
        listener.progress(name, "comparing");
        Instant started = Instant.now();
        Duration snowflakeTime = null;
        JobResult.Status status = JobResult.Status.UNPROVEN;
        String message;
        try {
            ReadOnlySql.query(sql, redshift);
            Translation translation = translator.translateQuery(sql);
            if (!translation.errors().isEmpty()) {
                message = "its translation needs a person first ("
                        + translation.errors().get(0).code() + ")";
            } else if (translation.statements().stream().anyMatch(Translation.Part::templated)) {
                message = "it has parameters, whose values the log does not keep";
            } else {
                Dialect snowflake = connections.engine(names.target()).dialect();
                String translated = clock.bindEverywhere(translation.sql(), snowflake);
                snowflakeTime = time(translated).orElse(null);
                Proof proof = prover.prove(clock.bindEverywhere(sql, redshift), translated);
                status = switch (proof.verdict()) {
                    case SAME -> JobResult.Status.SAME;
                    case DIFFERENT -> JobResult.Status.DIFFERS;
                    case UNPROVEN, COULD_NOT_RUN -> JobResult.Status.UNPROVEN;
                };
                message = withoutErrorText(proof.message().replaceFirst("^not verified: ", ""));
            }
        } catch (SnowshiftException refused) {
            message = "it is not one SELECT that only reads, or it could not be run";
        }
        Duration mean = group.runs.stream()
                .map(QueryLog.Runs::total)
                .reduce(Duration.ZERO, Duration::plus)
                .dividedBy(group.count());
        return new Workload.Shape(
                QueryShape.of(sql, redshift),
                group.count(),
                new JobResult(
                        name, status, message, List.of(), null, List.of(), Duration.between(started, Instant.now())),
                mean,
                snowflakeTime);
    }

    /** A warehouse's error may quote the query's literals. */
    private String withoutErrorText(String message) {
        return message.replaceFirst("(?s)^" + Pattern.quote(names.source()) + ": .*", "Redshift no longer runs it")
                .replaceFirst(
                        "(?s)(" + Pattern.quote(names.source()) + "|" + Pattern.quote(names.target())
                                + "): .*?(?=(, but [^;]* between the warehouses|; the tables that it reads are equal)?$)",
                        "$1 refuses it");
    }

    private Optional<Duration> time(String translated) {
        try (Session session = connections.open(names.target(), Access.READ_ONLY)) {
            String query = ReadOnlySql.query(translated, session.dialect());
            Instant started = Instant.now();
            session.execute(query);
            return Optional.of(Duration.between(started, Instant.now()));
        } catch (SnowshiftException refused) {
            return Optional.empty();
        }
    }

    private static List<Workload.Share> shares(
            Collection<Group> groups, Set<Group> proven, Function<QueryLog.Runs, String> by) {
        Map<String, Workload.Share> shares = new TreeMap<>();
        for (Group group : groups) {
            for (QueryLog.Runs runs : group.runs) {
                shares.merge(
                        by.apply(runs),
                        new Workload.Share(by.apply(runs), runs.count(), proven.contains(group) ? runs.count() : 0),
                        (one, other) -> new Workload.Share(
                                one.name(), one.runs() + other.runs(), one.proven() + other.proven()));
            }
        }
        return shares.values().stream()
                .sorted(Comparator.comparingLong(share -> -share.runs()))
                .toList();
    }
}
