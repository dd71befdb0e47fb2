package dev.snowshift.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Column;
import dev.snowshift.connections.ColumnType;
import dev.snowshift.connections.Session;
import dev.snowshift.parity.value.Agreement;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import dev.snowshift.parity.value.Values;
import dev.snowshift.translator.Probe;
import dev.snowshift.translator.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The translation rules' examples, and the questions that Redshift's guide leaves open, run on both warehouses. */
final class TranslationCases {
    private record Result(List<ColumnType> types, List<List<@Nullable String>> rows) {}

    private final ScratchSchemas scratch;

    TranslationCases(ScratchSchemas scratch) {
        this.scratch = scratch;
    }

    void run() {
        scratch.attempt("translation", () -> {
            Both<Session> sessions = scratch.sessions();
            sessions.source().execute("SET search_path TO " + scratch.schema());
            sessions.target().execute("USE SCHEMA " + scratch.schema());
            Translation setup = Probe.translatedSetup();
            for (Translation.Part part : setup.statements()) {
                sessions.source().execute(Probe.SETUP.substring(part.sourceStart(), part.sourceEnd()));
                sessions.target().execute(setup.sql().substring(part.start(), part.end()));
            }
            for (Probe probe : Probe.all()) {
                String subject = (probe.open() ? "question, " : "rule ") + probe.name();
                scratch.attempt(subject, () -> compare(subject, probe));
            }
        });
    }

    /** The rows are the self-test's own, so they may be shown. */
    private void compare(String subject, Probe probe) {
        Result original;
        try {
            original = read(scratch.sessions().source(), probe.sql());
        } catch (SnowshiftException refused) {
            scratch.warn(subject, "not tried, since the example does not run: " + refused.describe());
            return;
        }
        String translation = probe.translation().sql();
        Both<Result> results = new Both<>(original, read(scratch.sessions().target(), translation));
        String difference = probe.sql() + " gives " + original.rows() + ", but " + translation + " gives "
                + results.target().rows();
        if (original.types().size() == results.target().types().size()
                && meanings(results, Role.SOURCE).equals(meanings(results, Role.TARGET))) {
            scratch.pass(subject, "the same values" + (probe.open() ? ", " + original.rows() : ""));
        } else if (probe.open()) {
            scratch.warn(subject, difference);
        } else {
            scratch.fail(subject, difference);
        }
    }

    private static Result read(Session session, String select) {
        String query = "(" + select.strip().replaceFirst(";$", "") + "\n) probe";
        List<ColumnType> types =
                session.columns(query).stream().map(Column::type).toList();
        // By position, since the engines name unnamed columns differently.
        String names = IntStream.range(0, types.size()).mapToObj(i -> "c" + i).collect(joining(", "));
        String list = IntStream.range(0, types.size())
                .mapToObj(i -> session.dialect().selectable("c" + i, types.get(i)))
                .collect(joining(", "));
        return new Result(types, session.list("SELECT " + list + " FROM " + query + " (" + names + ")", row -> {
            List<@Nullable String> cells = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
                byte[] cell = session.dialect().read(row, i + 1, types.get(i));
                cells.add(cell == null ? null : new String(cell, UTF_8));
            }
            return cells;
        }));
    }

    private static List<String> meanings(Both<Result> results, Role role) {
        return results.get(role).rows().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i ->
                                meaning(results.map(result -> result.types().get(i)), role, row.get(i)))
                        .collect(joining("\0")))
                .sorted()
                .toList();
    }

    private static String meaning(Both<ColumnType> types, Role role, @Nullable String cell) {
        Agreement agreement =
                Agreement.plain(types.source().kind(), types.target().kind());
        return agreement.fingerprint(role, cell == null ? null : Values.parse(agreement.kind(role), cell));
    }
}
