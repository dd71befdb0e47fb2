package dev.snowshift.cli.doctor;

import dev.snowshift.config.SnowshiftException;
import dev.snowshift.connections.Access;
import dev.snowshift.connections.Connections;
import dev.snowshift.connections.DefaultConnections;
import dev.snowshift.connections.Diagnosis;
import dev.snowshift.connections.Session;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.sql.DatabaseMetaData;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** Runs the contract cases in a scratch schema of each warehouse, and removes it. It reads none of the user's rows. */
public final class SelfTest {
    private final Connections connections;
    private final Both<String> names;
    private final Consumer<Diagnosis> report;
    private final String schema =
            "snowshift_selftest_" + UUID.randomUUID().toString().substring(0, 8);

    public SelfTest(Connections connections, Consumer<Diagnosis> report) {
        this.connections = connections;
        this.names = new Both<>(
                DefaultConnections.source(connections.project(), null),
                DefaultConnections.target(connections.project(), null));
        this.report = report;
        Map.of(names.source(), "Redshift", names.target(), "Snowflake").forEach((name, wanted) -> {
            if (!connections.engine(name).name().equals(wanted)) {
                throw SnowshiftException.usage("the self-test needs " + wanted + ", and " + name + " is not")
                        .hint("set defaults.source to Redshift and defaults.target to Snowflake");
            }
        });
    }

    public void run() {
        try (Session source = connections.open(names.source(), Access.READ_WRITE);
                Session target = connections.open(names.target(), Access.READ_WRITE)) {
            Both<Session> sessions = new Both<>(source, target);
            for (Role role : Role.values()) {
                report.accept(Diagnosis.ok("versions", versions(sessions.get(role))));
            }
            // Said first, since a killed run can't remove it.
            report.accept(Diagnosis.ok("scratch", "the schema is " + schema));
            try {
                source.execute("CREATE SCHEMA " + schema);
                target.execute("CREATE SCHEMA " + schema);
                ScratchSchemas scratch = new ScratchSchemas(connections, sessions, schema, report);
                new TypeVerdicts(scratch).run();
                new SpecialCases(scratch).run();
                new TranslationCases(scratch).run();
            } finally {
                for (Role role : Role.values()) {
                    drop(sessions.get(role));
                }
            }
        }
    }

    private void drop(Session session) {
        String sql = "DROP SCHEMA IF EXISTS " + schema + " CASCADE";
        try {
            session.execute(sql);
            report.accept(
                    Diagnosis.ok("scratch", "removed from " + session.engine().name()));
        } catch (SnowshiftException e) {
            report.accept(Diagnosis.failed("scratch", e.describe(), "run " + sql));
        }
    }

    private static String versions(Session session) {
        return session.run("read the version", statement -> {
            DatabaseMetaData about = session.jdbc().getMetaData();
            return String.format(
                    Locale.ROOT,
                    "%s %s, driver %s",
                    session.engine().name(),
                    about.getDatabaseProductVersion(),
                    about.getDriverVersion());
        });
    }
}
