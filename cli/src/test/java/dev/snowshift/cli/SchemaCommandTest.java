package dev.snowshift.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowshift.testkit.StandIns;
import dev.snowshift.testkit.TestBucket;
import dev.snowshift.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaCommandTest {
    @TempDir
    Path folder;

    private final TestDatabase redshift = StandIns.redshift();
    private final TestDatabase snowflake = StandIns.snowflake();
    private final TestBucket bucket = StandIns.bucket();
    private Warehouses project;

    @BeforeEach
    void writeTheProject() {
        project = Warehouses.on(folder, redshift, snowflake, bucket);
    }

    @Test
    void theGuideShowsWhatTheCommandsPrint() throws IOException {
        redshift.execute("""
            CREATE SCHEMA shop; CREATE GROUP buyers; CREATE USER bea PASSWORD 'Abcdefg1' IN GROUP buyers;
            CREATE TABLE shop.orders (id INT PRIMARY KEY, day DATE, status VARCHAR(9));
            INSERT INTO shop.orders VALUES (1, '2024-01-01', 'paid');
            CREATE VIEW shop.paid AS SELECT id FROM shop.orders WHERE status LIKE 'paid%';
            COMMENT ON VIEW shop.paid IS 'Orders that were paid';
            CREATE MATERIALIZED VIEW shop.daily AS SELECT day, COUNT(*) AS orders FROM shop.orders GROUP BY day;
            GRANT USAGE ON SCHEMA shop TO GROUP buyers; GRANT SELECT ON shop.paid TO GROUP buyers""");
        Path page = Path.of("../docs/guides/schema.md");
        String followed = follow(page);
        if (System.getProperty("regenerate") != null) {
            Files.writeString(page, followed);
        }
        assertThat(Files.readString(page)).isEqualTo(followed);
    }

    @Test
    void theCutoverGuideLeadsFromTheExtractToAnOpenGate(@TempDir Path elsewhere) throws IOException {
        redshift.execute("""
            CREATE TABLE orders (id INT PRIMARY KEY, qty INT); INSERT INTO orders VALUES (1, 7), (2, 8);
            CREATE VIEW halves AS SELECT id, qty / 2 AS half FROM orders;
            CREATE MATERIALIZED VIEW sizes AS SELECT id, qty FROM orders""");
        String job = "DELETE FROM orders WHERE id = 3; INSERT INTO orders SELECT 3, SUM(half) FROM halves;";
        project.write("jobs/daily.sql", job);
        project.write("etl/daily.sql", job);
        project.write("reports/halves.sql", "SELECT half FROM halves");
        project.write("dags/empty.py", "");
        project.write("analytics/dbt_project.yml", "name: analytics");
        project.write("analytics/models/one.sql", "SELECT 1 AS id");
        new Walkthrough(
                        folder,
                        Map.of(),
                        command -> command.replace("init migration", "init \"" + elsewhere + "\""),
                        output -> output)
                .follow(Files.readString(Path.of("../docs/guides/cutover.md")));
        refresh();
        project.run("check --full");
        assertThat(project.run("report --gate --runs 1 --format json").out().replaceAll("\\s", ""))
                .contains(
                        "sizes\",\"ready\":false,\"reasons\":[\"only_mirrored",
                        "orders\",\"ready\":false,\"reasons\":[\"only_mirrored");

        assertThat(project.run("rehearse jobs").status()).isZero();
        succeed("run jobs/daily.sql --connection redshift");
        succeed("run jobs/daily.sql --connection snowflake --from-redshift");
        project.write("snowshift.yml", project.read("snowshift.yml") + "\ngate: { spacing: 0s }");
        refresh();
        succeed("check --full");
        assertThat(succeed("report --gate --runs 1").out()).contains("3 of 3 tables ready");
    }

    @Test
    void everyKindOfObjectArrivesAndGivesRedshiftsRows() {
        redshift.execute("""
            CREATE SCHEMA marts; COMMENT ON SCHEMA marts IS 'For analysts';
            CREATE TABLE orders (id BIGINT IDENTITY(1, 1) PRIMARY KEY, "order/by" INT NOT NULL, amount DECIMAL(9, 2), status VARCHAR(9) DEFAULT 'new', at TIMESTAMP DEFAULT SYSDATE);
            INSERT INTO orders ("order/by", amount, status) VALUES (7, 1.25, 'paid'), (9, 2.5, 'open'), (5, 4, 'gone');
            COMMENT ON COLUMN orders.amount IS 'It''s in euros; \\\\ too';
            CREATE TABLE marts.orders (id INT);
            CREATE FUNCTION f_double(INT) RETURNS INT IMMUTABLE AS $$ SELECT $1 * 2 $$ LANGUAGE sql;
            CREATE VIEW marts.z_open AS SELECT f_double("order/by") / 4 AS n, amount FROM orders WHERE status IN ('paid', 'open');
            COMMENT ON COLUMN marts.z_open.n IS 'A number';
            CREATE VIEW marts.a_late AS SELECT n FROM marts.z_open WITH NO SCHEMA BINDING;
            CREATE MATERIALIZED VIEW marts.total AS SELECT SUM(amount) AS amount FROM marts.z_open;
            CREATE PROCEDURE marts.add_one(n INT) AS $$ BEGIN INSERT INTO marts.orders VALUES (n); END $$ LANGUAGE plpgsql;
            CREATE EXTERNAL SCHEMA lake FROM DATA CATALOG DATABASE 'lake' IAM_ROLE default;
            CREATE EXTERNAL TABLE lake.clicks (id INT) LOCATION 's3://bucket/clicks'""");
        assertThat(succeed("schema extract --out s --schema public --schema MARTS --schema lake")
                        .err())
                .contains("lake.clicks");
        assertThat(project.run("schema deploy s").err()).contains("pass --from-redshift");

        assertThat(succeed("schema deploy s --from-redshift --dry-run").out())
                .containsSubsequence("CREATE FUNCTION", "\"Z_OPEN\" AS", "\"A_LATE\" AS", "CREATE DYNAMIC TABLE");
        assertThat(snowflake.traffic().statements())
                .noneMatch(each -> each.sql().matches("(?s)(CREATE|INSERT|GRANT).*"));

        succeed("schema deploy s --from-redshift");
        succeed("mirror public.orders");
        assertThat(snowflake.query("SELECT n FROM marts.a_late ORDER BY 1"))
                .isEqualTo(redshift.query("SELECT n FROM marts.a_late ORDER BY 1"));
        snowflake.execute("ALTER DYNAMIC TABLE marts.total REFRESH");
        assertThat(snowflake.query("SELECT amount FROM marts.total")).containsExactly("3.75");
        snowflake.execute("CALL marts.add_one(4)");
        assertThat(snowflake.query("SELECT id FROM marts.orders")).containsExactly("4");
        snowflake.execute("INSERT INTO orders (\"ORDER/BY\") VALUES (0)");
        assertThat(snowflake.query("SELECT id, status FROM orders WHERE \"ORDER/BY\" = 0"))
                .containsExactly("4|new");
        assertThat(snowflake.query("SELECT comment FROM information_schema.columns WHERE comment IS NOT NULL"))
                .containsExactlyInAnyOrder("It's in euros; \\ too", "A number");
        assertThat(succeed("schema deploy s --from-redshift").out()).matches("\\d+ unchanged, 0 other statements\\R");
    }

    @Test
    void nobodyGainsARight() {
        redshift.execute("""
            CREATE SCHEMA hr; CREATE GROUP clerks; CREATE ROLE auditor; CREATE USER cy PASSWORD 'Abcdefg1' IN GROUP clerks;
            CREATE USER dee PASSWORD 'Abcdefg1'; GRANT ROLE auditor TO dee;
            CREATE TABLE hr.staff (id INT, pay INT); CREATE TABLE hr.old (id INT);
            GRANT USAGE ON SCHEMA hr TO GROUP clerks; GRANT SELECT ON hr.staff TO ROLE auditor; GRANT SELECT (id) ON hr.staff TO GROUP clerks;
            GRANT INSERT ON hr.old TO GROUP clerks;
            CREATE SCHEMA own AUTHORIZATION cy; CREATE TABLE own.notes (id INT); ALTER TABLE own.notes OWNER TO cy;
            CREATE VIEW own.peek AS SELECT pay FROM hr.staff; ALTER TABLE own.peek OWNER TO cy;
            CREATE VIEW own.fair AS SELECT id FROM own.notes; ALTER TABLE own.fair OWNER TO cy;
            ALTER DEFAULT PRIVILEGES IN SCHEMA hr GRANT SELECT ON TABLES TO GROUP clerks;
            CREATE SCHEMA legal; CREATE TABLE legal.cases (id INT); ALTER TABLE legal.cases ROW LEVEL SECURITY ON;
            CREATE VIEW legal.ids AS SELECT id FROM legal.cases; GRANT SELECT ON legal.cases, legal.ids TO GROUP clerks""");
        snowflake.execute("CREATE USER dee");
        succeed("schema extract --out own --schema own");
        assertThat(project.read("own/schemas/own/views/peek.sql"))
                .contains("its owner may not")
                .doesNotContain("\nGRANT");
        assertThat(project.read("own/schemas/own/views/fair.sql")).contains("\nGRANT SELECT");
        succeed("schema extract --out s --schema hr --schema legal");
        assertThat(project.read("s/schemas/legal/views/ids.sql")).contains("-- Withheld, since a policy hides");

        Outcome first = project.run("schema deploy s --from-redshift");
        assertThat(first.status()).as(first.toString()).isEqualTo(1);
        assertThat(first.out()).contains("kept      user DEE", "--adopt-users");
        assertThat(grants())
                .containsExactlyInAnyOrder("STAFF|SELECT|REDSHIFT_ROLE_AUDITOR", "OLD|INSERT|REDSHIFT_GROUP_CLERKS");
        assertThat(sent())
                .anyMatch(sql -> sql.matches("GRANT ROLE .*(?i:group_clerks).* TO USER .*CY.*"))
                .noneMatch(sql -> sql.matches(".*TO USER .*DEE.*|GRANT USAGE ON SCHEMA .*(?i:auditor).*"));
        assertThat(project.run("mirror --setup hr.staff legal.cases").out())
                .contains("\"STAFF\" TO ROLE \"REDSHIFT_ROLE_AUDITOR\"")
                .doesNotContain("\"HR\" TO ROLE \"REDSHIFT_ROLE_AUDITOR\"", "\"CASES\" TO ROLE");

        redshift.execute(
                "REVOKE INSERT ON hr.old FROM GROUP clerks; CREATE TABLE hr.secret (id INT); REVOKE SELECT ON hr.secret FROM GROUP clerks");
        succeed("schema extract --out s --schema hr --schema legal");
        succeed("schema deploy s --from-redshift --adopt-users");
        assertThat(grants()).containsExactly("STAFF|SELECT|REDSHIFT_ROLE_AUDITOR");
        assertThat(sent())
                .anyMatch(sql -> sql.matches("REVOKE SELECT ON TABLE .*\"SECRET\" FROM ROLE .*(?i:clerks).*"))
                .anyMatch(sql -> sql.matches("GRANT ROLE redshift_user_dee TO USER .DEE."));
    }

    @Test
    void onlyItsOwnUntouchedObjectsAreReplacedAndAFailureHoldsBackOnlyItsDependants() {
        String tables =
                "CREATE TABLE filled (a INT%1$s); CREATE TABLE bare (a INT%1$s); CREATE OR REPLACE TABLE theirs (a INT%1$s);";
        String views =
                "CREATE VIEW edited AS SELECT %1$s AS n; CREATE VIEW plain AS SELECT %1$s AS n; GRANT SELECT ON TABLE plain TO ROLE sysadmin;";
        snowflake.execute("CREATE TABLE theirs (a INT)");
        project.write("s/tables.sql", tables.formatted("") + "GRANT SELECT ON TABLE theirs TO ROLE sysadmin;");
        project.write("s/views.sql", views.formatted(1));
        assertThat(project.run("schema deploy s").status()).isEqualTo(1);
        snowflake.execute("INSERT INTO filled VALUES (1)");
        snowflake.execute("CREATE OR REPLACE VIEW edited AS SELECT 9 AS n");

        project.write("s/tables.sql", tables.formatted(", b INT") + "DROP TABLE filled;");
        project.write("s/views.sql", views.formatted(2));
        project.write(
                "s/more.sql",
                "CREATE VIEW above AS SELECT * FROM broken;\nCREATE VIEW broken AS SELECT * FROM nothing;\nCREATE VIEW apart AS SELECT a FROM filled");
        Outcome second = project.run("schema deploy s");
        assertThat(second.status()).isEqualTo(3);
        assertThat(second.out().replace(snowflake.name().toUpperCase(Locale.ROOT) + ".PUBLIC.", ""))
                .contains(
                        "kept      table FILLED",
                        "replaced  table BARE",
                        "kept      table THEIRS",
                        "kept      view EDITED",
                        "replaced  view PLAIN",
                        "failed    view BROKEN (s/more.sql:2)",
                        "held back view ABOVE",
                        "created   view APART",
                        "needs a person a statement");
        assertThat(snowflake.query("SELECT * FROM apart, edited, plain")).containsExactly("1|9|2");
        assertThat(grants()).containsExactly("PLAIN|SELECT|SYSADMIN");

        redshift.execute("CREATE TABLE filled (a INT); CREATE TABLE theirs (a INT)");
        assertThat(project.run("mirror public.filled").status()).isEqualTo(3);
        assertThat(project.run("mirror public.theirs").status()).isEqualTo(3);
    }

    @Test
    void namesKeepTheirMeaningUnderASearchPathAndTheProjectsNames() {
        project.write("snowshift.yml", project.read("snowshift.yml") + "\nnames: { \"app.*\": \"raw.*\" }");
        project.write(
                "s/a.sql",
                "CREATE TABLE public.one (in_public INT); CREATE TABLE m.one (in_m INT); CREATE TABLE x.one (in_x INT);");
        project.write("s/b.sql", "SET search_path TO \"x\";\nCREATE MATERIALIZED VIEW m.on_path AS SELECT * FROM one;");
        project.write("s/c.sql", "CREATE VIEW m.plain AS WITH w AS (SELECT * FROM one) SELECT w.in_public FROM w;");
        project.write(
                "s/d.sql",
                "CREATE TABLE app.child (p INT REFERENCES app.parent (id)); CREATE TABLE app.parent (id INT PRIMARY KEY);"
                        + " ALTER TABLE app.child ADD FOREIGN KEY (p) REFERENCES app.parent (id);");
        Outcome outcome = succeed("schema deploy s --from-redshift");
        assertThat(outcome.out()).containsSubsequence("RAW.PARENT", "RAW.CHILD");
        assertThat(outcome.err()).doesNotContain("that w is in");
        assertThat(snowflake.query("SELECT in_x, in_public FROM m.on_path, m.plain"))
                .isEmpty();
        assertThat(sent()).noneMatch(sql -> sql.contains("app.parent"));
    }

    @Test
    void aSecondExtractRemovesWhatHasGoneAndSparesEdits() {
        redshift.execute("CREATE TABLE gone (a INT); CREATE TABLE edited (a INT); CREATE TABLE \"../up\" (a INT)");
        succeed("schema extract --out s --schema public");
        project.write("s/schemas/public/tables/edited.sql", "-- mine");
        succeed("schema extract --out s --schema public");
        redshift.execute("DROP TABLE gone; ALTER TABLE edited ADD COLUMN b INT");
        assertThat(project.run("schema extract --out s --schema public").status())
                .isEqualTo(1);
        assertThat(project.read("s/schemas/public/tables/edited.sql")).isEqualTo("-- mine");
        assertThat(folder.resolve("s/schemas/public/tables").toFile().list())
                .hasSize(2)
                .doesNotContain("gone.sql");
        assertThat(project.run("schema extract --out s --schema pubic").err()).contains("no schema pubic", "public");
    }

    @Test
    void aLoginThatCannotSeeTheMasksCarriesNoGrantOnATable() {
        redshift.execute("CREATE USER eve PASSWORD 'Abcdefg1'; CREATE TABLE seen (a INT); GRANT SELECT ON seen TO eve");
        project.write(
                "snowshift.yml",
                "connections:\n  redshift: { url: \"" + redshift.url() + "\", user: eve, password: Abcdefg1 }");
        assertThat(succeed("schema extract --out s --schema public --connection redshift")
                        .err())
                .contains("no superuser");
        assertThat(project.read("s/schemas/public/tables/seen.sql"))
                .contains("-- GRANT SELECT")
                .doesNotContain("\nGRANT");
    }

    @Test
    void routinesAndMaterializedViewsAreReplacedAndNeedNoWarehouse() {
        String file = "CREATE MATERIALIZED VIEW m AS SELECT f_n(1) + %1$s AS n; GRANT SELECT ON m TO PUBLIC;"
                + " CREATE FUNCTION f_n(INT) RETURNS INT IMMUTABLE AS $$ SELECT $1 * %1$s $$ LANGUAGE sql;";
        project.write("s/a.sql", file.formatted(2));
        assertThat(succeed("schema deploy s --from-redshift").out()).contains("as a dynamic table");
        project.write("s/a.sql", file.formatted(3));
        assertThat(succeed("schema deploy s --from-redshift").out()).contains("2 replaced");
        assertThat(snowflake.query("SELECT n FROM m")).containsExactly("6");
        assertThat(grants()).containsExactly("M|SELECT|PUBLIC");

        project.write("snowshift.yml", project.read("snowshift.yml").replaceAll("&warehouse=\\w+", ""));
        project.write("s/b.sql", "CREATE MATERIALIZED VIEW plain AS SELECT n FROM m");
        assertThat(succeed("schema deploy s --from-redshift").out())
                .contains("as a plain view, since the connection names no warehouse");
    }

    @Test
    void aFunctionWhoseDecimalHasLostItsSizeNeedsAPerson() {
        redshift.execute(
                "CREATE FUNCTION f_tax(DECIMAL(9, 2)) RETURNS DECIMAL(9, 2) IMMUTABLE AS $$ SELECT $1 * 1.1 $$ LANGUAGE sql");
        succeed("schema extract --out s --schema public");
        assertThat(project.run("schema deploy s --from-redshift").out())
                .containsPattern("needs a person function .*F_TAX.*size of a numeric");
    }

    /** In a test, a dynamic table is refreshed only when asked. */
    private void refresh() {
        redshift.execute("REFRESH MATERIALIZED VIEW sizes");
        snowflake.execute("ALTER DYNAMIC TABLE sizes REFRESH");
    }

    private String follow(Path page) throws IOException {
        return new Walkthrough(
                        folder,
                        Map.of(),
                        command -> command,
                        output -> output.replaceAll("(?i)" + snowflake.name(), "ANALYTICS"))
                .follow(Files.readString(page));
    }

    private Outcome succeed(String command) {
        Outcome outcome = project.run(command);
        assertThat(outcome.status()).as(outcome.toString()).isZero();
        return outcome;
    }

    private List<String> grants() {
        return snowflake.query("SELECT table_name, privilege_type, grantee FROM information_schema.table_privileges");
    }

    private List<String> sent() {
        return snowflake.traffic().statements().stream().map(each -> each.sql()).toList();
    }
}
