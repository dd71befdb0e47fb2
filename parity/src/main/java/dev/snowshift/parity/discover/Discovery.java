package dev.snowshift.parity.discover;

import dev.snowshift.config.GateSettings;
import dev.snowshift.config.Glob;
import dev.snowshift.config.Project;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.config.support.Trace;
import dev.snowshift.config.support.Workers;
import dev.snowshift.connections.Access;
import dev.snowshift.connections.Connections;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.Table;
import dev.snowshift.connections.TableLookup;
import dev.snowshift.connections.TableName;
import dev.snowshift.parity.checks.Check;
import dev.snowshift.parity.checks.Side;
import dev.snowshift.parity.lineage.Lineage;
import dev.snowshift.parity.value.Both;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sorts tables into those that get a check and those that don't, with the reason. */
public final class Discovery {
    private static final int AT_ONCE = 4;

    /** Why a table gets no new check. */
    public enum Skip {
        HAS_CHECK,
        EXCLUDED,
        NOT_IN_SOURCE,
        NOT_IN_TARGET,
        UNREADABLE
    }

    /** What became of a table. */
    public sealed interface Result {}

    public record Proposed(Proposal check) implements Result {}

    /** A table that gets no check. {@code detail} names it, and says anything else that is known. */
    public record Skipped(Skip reason, String detail) implements Result {}

    private final Project project;
    private final String source;
    private final List<String> checked;

    /** {@code existing} are the checks that people have written already. */
    public Discovery(Project project, String source, List<Check> existing) {
        this.project = project;
        this.source = source;
        this.checked = existing.stream()
                .flatMap(check -> check.source() instanceof Side.OfTable side
                                && side.connection().equals(source)
                        ? Stream.of(side.table())
                        : Stream.empty())
                .toList();
    }

    public List<Result> offline(List<Candidate> tables) {
        Set<String> names =
                checked.stream().map(table -> Lineage.namesOf(table).get(0)).collect(Collectors.toSet());
        return tables.stream()
                .<Result>map(table -> Lineage.namesOf(table.table()).stream().anyMatch(names::contains)
                        ? new Skipped(Skip.HAS_CHECK, table.table())
                        : isExcluded(table)
                                ? new Skipped(Skip.EXCLUDED, table.table())
                                : new Proposed(Proposal.offline(table)))
                .toList();
    }

    /** Examines the tables in the order given. A connection that fails is thrown; a table that fails is a result. */
    public List<Result> examine(List<Candidate> tables, Connections connections, String target) {
        Set<TableName> covered;
        connections.open(target, Access.READ_ONLY).close();
        try (Session session = connections.open(source, Access.READ_ONLY)) {
            covered = checked.stream()
                    .flatMap(name -> TableLookup.find(session, name).stream())
                    .map(Table::name)
                    .collect(Collectors.toSet());
        }
        int limit = Stream.of(source, target)
                .map(name -> project.declared(name).maxQueries())
                .filter(Objects::nonNull)
                .reduce(AT_ONCE, Math::min);
        return Workers.map(tables, limit, table -> examine(table, covered, connections, target));
    }

    private Result examine(Candidate candidate, Set<TableName> covered, Connections connections, String target) {
        String name = candidate.table();
        Trace.step(name, "examining the table");
        try (Session from = connections.open(source, Access.READ_ONLY);
                Session to = connections.open(target, Access.READ_ONLY)) {
            Optional<Table> original = TableLookup.find(from, name);
            if (original.isEmpty()) {
                return new Skipped(Skip.NOT_IN_SOURCE, name);
            }
            if (covered.contains(original.get().name())) {
                return new Skipped(Skip.HAS_CHECK, name);
            }
            if (isExcluded(candidate)) {
                return new Skipped(Skip.EXCLUDED, name);
            }
            String copyName = project.names().target(name);
            Optional<Table> copy = TableLookup.find(to, copyName);
            if (copy.isEmpty()) {
                return new Skipped(Skip.NOT_IN_TARGET, copyName.equals(name) ? name : name + " (as " + copyName + ")");
            }
            return new Proposed(
                    CheckProposer.propose(candidate, new Both<>(from, to), new Both<>(original.get(), copy.get())));
        } catch (SnowshiftException e) {
            return new Skipped(Skip.UNREADABLE, name + ": " + e.describe());
        }
    }

    private boolean isExcluded(Candidate table) {
        return Objects.requireNonNullElse(project.settings().gate(), GateSettings.NONE).exclude().stream()
                .anyMatch(glob -> Glob.matches(glob, table.table()));
    }
}
