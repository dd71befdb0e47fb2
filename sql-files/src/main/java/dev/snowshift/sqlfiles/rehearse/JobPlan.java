package dev.snowshift.sqlfiles.rehearse;

import dev.snowshift.connections.Table;
import dev.snowshift.connections.TableName;
import dev.snowshift.parity.value.Both;
import dev.snowshift.sqlfiles.confine.Places;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A job that is ready to run.
 *
 * @param setup creates the views and routines that it uses, each after those that it needs
 * @param inputs the tables whose rows it may read or change
 * @param omitted why each statement that is not run was left out
 */
record JobPlan(
        String path,
        List<Step> setup,
        List<Step> steps,
        Set<Table> inputs,
        Set<TableName> views,
        Both<NameUses> uses,
        List<String> omitted) {
    /** Returns the names that either side writes. A real table of such a name is taken to be written. */
    Set<String> written() {
        Set<String> written = new HashSet<>(uses.source().written());
        written.addAll(uses.target().written());
        return written;
    }

    /** Returns the query whose rows are compared. One before a rollback is not, since its rows are kept in a table. */
    Optional<Step> result() {
        Step last = null;
        for (Step step : steps) {
            last = step.hasResult() ? step : step.verb().matches("rollback|abort") ? null : last;
        }
        return Optional.ofNullable(last);
    }

    /** Returns the routines that the job creates and does not call. */
    List<String> uncalled() {
        List<NameUses.Named> named = uses.source().named;
        return named.stream()
                .filter(routine -> routine.use() == Places.Use.CREATE_ROUTINE
                        && named.stream()
                                .noneMatch(call -> call.use() == Places.Use.CALL
                                        && call.key().equals(routine.key())))
                .map(NameUses.Named::name)
                .distinct()
                .toList();
    }

    boolean isTemporary(NameUses.Named table) {
        return table.schema() == null
                && uses.source().named.contains(new NameUses.Named(null, table.name(), Places.Use.CREATE_TEMPORARY));
    }
}
