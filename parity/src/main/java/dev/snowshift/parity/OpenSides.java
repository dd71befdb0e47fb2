package dev.snowshift.parity;

import dev.snowshift.connections.Connections;
import dev.snowshift.connections.FixedClock;
import dev.snowshift.connections.duckdb.DataFiles;
import dev.snowshift.connections.translation.ProjectTranslator;
import dev.snowshift.parity.checks.Check;
import dev.snowshift.parity.checks.Side;
import dev.snowshift.parity.dms.DmsReader;
import dev.snowshift.parity.plan.CsvHeaders;
import dev.snowshift.parity.plan.OpenSide;
import dev.snowshift.parity.plan.SharedSql;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Opens a check's two sides, and closes whichever of them did open. */
final class OpenSides implements AutoCloseable {
    private final List<OpenSide> opened = new CopyOnWriteArrayList<>();

    private final FixedClock clock = new FixedClock(Instant.now());

    Both<OpenSide> open(Check check, Connections connections) {
        String from = Side.connectionOf(check.source());
        String to = Side.connectionOf(check.target());
        boolean translated = from != null
                && to != null
                && ProjectTranslator.isNeeded(connections.engine(from), connections.engine(to));
        Both<OpenSide> sides;
        if (translated && check.target() instanceof Side.OfQuery query && query.shared()) {
            OpenSide source = open(withClock(check, check.source(), connections), connections);
            String sql = new SharedSql(check.project(), source).query(query.sql());
            sides = new Both<>(
                    source,
                    open(
                            withClock(
                                    check,
                                    new Side.OfQuery(query.connection(), sql, false, query.where()),
                                    connections),
                            connections));
        } else if (check.source() instanceof Side.OfDms || (isCsv(check.source()) && isTyped(check.target()))) {
            OpenSide target = open(
                    withClock(check, check.target(), connections),
                    connections,
                    OpenSide.wantedOf(check, Role.TARGET, null));
            sides = new Both<>(
                    open(check.source(), connections, OpenSide.wantedOf(check, Role.SOURCE, target)), target);
        } else if (check.target() instanceof Side.OfDms || (isCsv(check.target()) && isTyped(check.source()))) {
            OpenSide source = open(
                    withClock(check, check.source(), connections),
                    connections,
                    OpenSide.wantedOf(check, Role.SOURCE, null));
            sides = new Both<>(
                    source, open(check.target(), connections, OpenSide.wantedOf(check, Role.TARGET, source)));
        } else {
            sides = Both.of(role -> role)
                    .inParallel(role -> open(
                            withClock(check, role.pick(check.source(), check.target()), connections),
                            connections,
                            OpenSide.wantedOf(check, role, null)));
        }
        CsvHeaders.settle(check, sides);
        sides.source().keepEmptyRowsBeside(sides.target());
        sides.target().keepEmptyRowsBeside(sides.source());
        String where = check.spec().where();
        if (where != null) {
            sides.source().filter(where);
            sides.target()
                    .filter(
                            translated
                                    ? new SharedSql(check.project(), sides.source()).condition(where, sides.target())
                                    : where);
        }
        return sides;
    }

    private Side withClock(Check check, Side side, Connections connections) {
        if (!(side instanceof Side.OfQuery query) || check.provesItsQueries()) {
            return side;
        }
        String sql =
                clock.bind(query.sql(), connections.engine(query.connection()).dialect(), List.of());
        return new Side.OfQuery(query.connection(), sql, query.shared(), query.where());
    }

    /** A header is told from data more surely once the other side's names are known. */
    private static boolean isCsv(Side side) {
        return side instanceof Side.OfFile file && !DataFiles.isParquet(file.path());
    }

    private static boolean isTyped(Side side) {
        return !isCsv(side) && !(side instanceof Side.OfDms);
    }

    private OpenSide open(Side side, Connections connections) {
        return open(side, connections, DmsReader.Wanted.ANY);
    }

    private OpenSide open(Side side, Connections connections, DmsReader.Wanted wanted) {
        OpenSide relation = OpenSide.open(side, connections, wanted, clock);
        opened.add(relation);
        return relation;
    }

    @Override
    public void close() {
        opened.forEach(OpenSide::close);
    }
}
