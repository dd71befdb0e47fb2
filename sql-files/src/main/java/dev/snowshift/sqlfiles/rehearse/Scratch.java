package dev.snowshift.sqlfiles.rehearse;

import dev.snowshift.config.Digest;
import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Access;
import dev.snowshift.connections.Connections;
import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.Session;
import dev.snowshift.connections.TableName;
import dev.snowshift.connections.TypedName;
import dev.snowshift.mirror.Mirror;
import dev.snowshift.parity.ParityRun;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Owns a rehearsal's schemas on both warehouses, and its files on S3.
 *
 * <p>Each name holds a digest of the login and the run's id. The run also keeps a temporary table of its id in Redshift, which
 * goes with its session. So a later run can tell what a killed one has left from what a live one is using.
 */
final class Scratch implements AutoCloseable {
    private final Connections connections;
    private final Both<String> names;
    private final Both<Session> sessions;
    private final String owned;
    private final String prefix;
    private final AtomicInteger spaces = new AtomicInteger();

    Scratch(Connections connections, Both<String> names) {
        this.connections = connections;
        this.names = names;
        this.sessions = names.inParallel(name -> connections.open(name, Access.READ_WRITE));
        Session redshift = sessions.source();
        String login = Digest.of(
                connections.project().addressOf(names.source()),
                redshift.value("SELECT current_user"),
                sessions.target().value("SELECT CURRENT_ROLE()"));
        this.owned = "snowshift_rehearsal_" + login.substring(0, 6) + "_";
        this.prefix = owned + ParityRun.newId().substring(0, 8);
        if (database().isEmpty()) {
            throw SnowshiftException.usage(names.target() + " has no current database")
                    .hint("add db=NAME to its url");
        }
        redshift.execute("CREATE TEMP TABLE " + prefix + " (alive INT)");
    }

    Session session(Role role) {
        return sessions.get(role);
    }

    Session open(Role role) {
        return connections.open(names.get(role), Access.READ_WRITE);
    }

    String database() {
        return sessions.target().valueOnce("SELECT CURRENT_DATABASE()");
    }

    /** Returns a start for the names of some schemas that go together. */
    String newSpace() {
        return prefix + "_" + spaces.incrementAndGet() + "_";
    }

    /** Returns the name of the schema that stands for a real one in a space, as that warehouse's catalog spells it. */
    String schema(Role role, String space, String real) {
        return session(role).dialect().fold(space + Digest.of(real).substring(0, 8));
    }

    TableName table(Role role, String schema, String table) {
        return new TableName(role == Role.SOURCE ? null : database(), schema, table);
    }

    String schemaSql(Role role, String schema) {
        Dialect dialect = session(role).dialect();
        return role.pick("", dialect.quote(database()) + ".") + dialect.quote(schema);
    }

    /** Nobody can read a table without the right to use its schema. Snowflake's future grants may give that right, so it is taken back. */
    void create(Role role, Collection<String> schemas) {
        Session session = session(role);
        for (String schema : schemas) {
            String name = schemaSql(role, schema);
            if (role == Role.SOURCE) {
                session.execute("CREATE SCHEMA " + name);
                continue;
            }
            session.execute("CREATE TRANSIENT SCHEMA " + name + " DATA_RETENTION_TIME_IN_DAYS = 0");
            Set<String> grantees = new TreeSet<>();
            session.stream("SHOW GRANTS ON SCHEMA " + name, row -> {
                if (!row.getString("privilege").equals("OWNERSHIP")) {
                    grantees.add(row.getString("granted_to").replace('_', ' ') + " "
                            + TypedName.parse(row.getString("grantee_name")).stream()
                                    .map(part -> session.dialect().quote(part.text()))
                                    .collect(Collectors.joining(".")));
                }
            });
            grantees.forEach(grantee -> session.execute("REVOKE ALL ON SCHEMA " + name + " FROM " + grantee));
        }
    }

    /** Returns the tables and views in a space. */
    Set<TableName> tables(Role role, String space) {
        Session session = session(role);
        String catalog = role.pick("svv_tables", session.dialect().quote(database()) + ".INFORMATION_SCHEMA.TABLES");
        return new LinkedHashSet<>(session.list(
                "SELECT table_schema, table_name FROM " + catalog + " WHERE " + startsWith(role, "table_schema", space)
                        + " ORDER BY 1, 2",
                row -> table(role, row.getString(1), row.getString(2))));
    }

    void drop(Role role, String space) {
        drop(session(role), role, schemas(session(role), role, space));
    }

    /** Removes what this login's killed runs have left. The marks are read last, since a run makes its mark first. */
    void removeLeftovers() {
        Both<List<String>> found = Both.of(role -> schemas(session(role), role, owned));
        Map<String, Boolean> dead = new HashMap<>();
        Predicate<String> isLeft = name -> name.matches("(?i)" + owned + "\\p{XDigit}{8}_\\d+_\\p{XDigit}{8}")
                && dead.computeIfAbsent(
                        name.substring(0, prefix.length()).toLowerCase(Locale.ROOT),
                        run -> sessions.source()
                                .value("SELECT COUNT(*) FROM pg_class WHERE relname = '" + run + "'")
                                .equals("0"));
        Mirror.removeScratchFiles(connections.project(), isLeft);
        for (Role role : Role.values()) {
            drop(session(role), role, found.get(role).stream().filter(isLeft).toList());
        }
    }

    /** It uses new sessions, since a failure or Ctrl-C may have ended the others. */
    @Override
    public void close() {
        try (Connections fresh = new Connections(connections.project())) {
            Both.of(role -> role).inParallel(role -> {
                boolean usable = isUsable(session(role));
                try (Session session = usable ? session(role) : fresh.open(names.get(role), Access.READ_WRITE)) {
                    drop(session, role, schemas(session, role, prefix));
                }
                return true;
            });
        }
    }

    private static boolean isUsable(Session session) {
        try {
            session.execute("ROLLBACK");
            return true;
        } catch (SnowshiftException lost) {
            session.close();
            return false;
        }
    }

    private List<String> schemas(Session session, Role role, String start) {
        return session.list(
                role.pick(
                        "SELECT nspname FROM pg_namespace n JOIN pg_user u ON u.usesysid = n.nspowner WHERE u.usename = current_user AND "
                                + startsWith(role, "nspname", start),
                        "SELECT schema_name FROM " + session.dialect().quote(database())
                                + ".INFORMATION_SCHEMA.SCHEMATA WHERE " + startsWith(role, "schema_name", start)),
                row -> row.getString(1));
    }

    private void drop(Session session, Role role, List<String> schemas) {
        schemas.forEach(schema -> session.execute("DROP SCHEMA IF EXISTS " + schemaSql(role, schema) + " CASCADE"));
    }

    private String startsWith(Role role, String column, String start) {
        return "LEFT(" + column + ", " + start.length() + ") = '"
                + session(role).dialect().fold(start) + "'";
    }
}
