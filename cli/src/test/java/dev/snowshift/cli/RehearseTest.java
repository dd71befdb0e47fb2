package dev.snowshift.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowshift.testkit.StandIns;
import dev.snowshift.testkit.TestBucket;
import dev.snowshift.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class RehearseTest {
    private static final String TEN_STATEMENTS = """
            create temp table paid as select id, customer, qty, amount from shop.orders where status = 'paid';
            create table marts.halves as select id, qty / 2 as half, qty + 1 as next_qty from paid;
            begin;
            delete from marts.daily where day < '2024-01-03';
            insert into marts.daily (day, orders, total)
            with per_day as (select day, count(*) as orders, sum(amount) as total from shop.orders group by day),
                 early as (select day, orders * 2 as orders, total from per_day where day < '2024-01-03')
            select day, orders, total + 5 from early;
            update marts.halves set next_qty = next_qty * 3 where id > 2;
            commit;
            create table marts.best as select customer, max(amount) as top, min(qty) as least_qty from paid group by customer;
            insert into marts.log (job, n) select 'daily', count(*) + 7 from marts.best;
            select b.customer, b.top - 1 as below, h.half + 9 as score from marts.best b join marts.halves h on h.id = b.customer;
            """;

    /** A piece of the translation, what it is turned into, and where the warehouses then part. */
    private static final String MISTRANSLATIONS = """
            customer, qty, amount from | customer, qty + 1 as qty, amount from | 1 - qty
            TRUNC(qty / 2)::INT | (qty / 2) | 2 - half
            sum(amount) as total | max(amount) as total | 5 per_day total
            next_qty * 3 | next_qty * 4 | 6 - next_qty
            h.half + 9 | h.half - 9 | 10 - score
            select id, customer, qty, amount | select id, customer, qty, ROUND(amount) as amount | 1 - amount
            select id, customer, | select id, customer + 1 as customer, | 1 - customer
            qty + 1 as next_qty | qty - 1 as next_qty | 2 - next_qty
            as select id, TRUNC | as select id + 100 as id, TRUNC | 2 - id
            where day < '2024-01-03'; | where day <= '2024-01-03'; | 4 - -
            count(*) as orders | count(distinct status) as orders | 5 per_day orders
            orders * 2 | orders * 3 | 5 early orders
            total from per_day | total * 2 as total from per_day | 5 early total
            total + 5 | total + 6 | 5 - total
            where id > 2 | where id > 3 | 6 - next_qty
            max(amount) as top | min(amount) as top | 8 - top
            min(qty) | max(qty) | 8 - least_qty
            count(*) + 7 | count(*) + 8 | 9 - n
            'daily' | 'Daily' | 9 - job
            b.top - 1 | b.top - 2 | 10 - below
            """;

    @TempDir
    Path folder;

    private final TestDatabase redshift = StandIns.redshift();
    private final TestDatabase snowflake = StandIns.snowflake();
    private final TestBucket bucket = StandIns.bucket();
    private Warehouses project;

    @BeforeEach
    void createTheShop() {
        project = Warehouses.on(folder, redshift, snowflake, bucket);
        redshift.execute("""
                CREATE SCHEMA shop; CREATE SCHEMA marts;
                CREATE TABLE shop.orders (id INT PRIMARY KEY, customer INT, day DATE, qty INT, amount DECIMAL(9, 2), status VARCHAR(9));
                INSERT INTO shop.orders SELECT i, 1 + i % 4, DATE '2024-01-01' + i % 3, i, i * 1.25, CASE WHEN i % 5 = 0 THEN 'open' ELSE 'paid' END FROM generate_series(1, 24) i;
                CREATE TABLE marts.daily (day DATE, orders INT, total DECIMAL(12, 2));
                INSERT INTO marts.daily VALUES ('2024-01-01', 0, 0), ('2024-01-03', 0, 0);
                CREATE TABLE marts.log (id INT IDENTITY(1, 1), job VARCHAR(9), n INT, at TIMESTAMP DEFAULT SYSDATE);
                INSERT INTO marts.log (job, n) VALUES ('old', 0);
                CREATE VIEW shop.paid AS SELECT * FROM shop.orders WHERE status = 'paid';
                CREATE FUNCTION f_double(INT) RETURNS INT IMMUTABLE AS $$ SELECT $1 * 2 $$ LANGUAGE sql""");
    }

    @AfterEach
    void nothingRealHasChangedAndNothingIsLeft() {
        assertThat(
                        redshift.query(
                                "SELECT (SELECT COUNT(*) FROM shop.orders), (SELECT SUM(orders) FROM marts.daily), (SELECT COUNT(*) FROM marts.log)"))
                .containsExactly("24|0|1");
        assertThat(redshift.query("SELECT nspname FROM pg_namespace WHERE nspname LIKE 'snowshift%'"))
                .isEmpty();
        assertThat(snowflake.query(
                        "SELECT schema_name FROM information_schema.schemata WHERE schema_name LIKE 'SNOWSHIFT%'"))
                .isEmpty();
        assertThat(bucket.objects()).isEmpty();
    }

    private List<JsonNode> rehearse(String options) {
        Outcome outcome = project.run("rehearse jobs --format json " + options);
        assertThat(outcome.out()).as(outcome.err()).startsWith("{");
        return new ObjectMapper()
                .readTree(outcome.out())
                .get("jobs")
                .valueStream()
                .toList();
    }

    /** Rehearses each text as a job, and returns each one's status and message. */
    private List<String> verdicts(String options, String... jobs) {
        IntStream.range(0, jobs.length).forEach(i -> project.write("jobs/" + (char) ('a' + i) + ".sql", jobs[i]));
        return rehearse(options).stream()
                .map(job ->
                        job.get("status").asString() + ": " + job.get("message").asString())
                .toList();
    }

    /** Pass -Drehearse.mistranslations=20 to try them all. */
    @Test
    void eachMistranslationIsTracedToItsStatementAndColumn() {
        List<String[]> faults = MISTRANSLATIONS
                .lines()
                .limit(Integer.getInteger("rehearse.mistranslations", 3))
                .map(line -> line.split(" \\| ", -1))
                .toList();
        project.write("jobs/sound.sql", TEN_STATEMENTS);
        assertThat(project.run("translate jobs --catalog redshift --out converted")
                        .status())
                .isZero();
        String translation = project.read("converted/sound.sql");
        for (int i = 0; i < faults.size(); i++) {
            assertThat(translation).contains(faults.get(i)[0]);
            project.write("jobs/fault_" + (10 + i) + ".sql", TEN_STATEMENTS);
            project.write(
                    "converted/fault_" + (10 + i) + ".sql", translation.replace(faults.get(i)[0], faults.get(i)[1]));
        }
        List<JsonNode> jobs = rehearse("--against converted");
        assertThat(jobs.get(faults.size()).get("status").asString())
                .as(jobs.get(faults.size()).toString())
                .isEqualTo("same");
        assertThat(jobs.subList(0, faults.size()).stream()
                        .map(job -> job.get("status").asString() + " " + job.at("/first_difference/statement") + " "
                                + job.at("/first_difference/cte").asString("-") + " "
                                + job.at("/first_difference/column").asString("-")))
                .as(jobs.toString())
                .containsExactlyElementsOf(
                        faults.stream().map(fault -> "differs " + fault[2]).toList());
        assertThat(project.read("rehearsal-report/index.html"))
                .contains("first part at statement 2, on line 2, in the column half", "qty / 2 as half");
    }

    @Test
    void viewsVariablesTheClockAndCutsAreTheSameOnBothSides() {
        assertThat(verdicts(
                        "--var least=3 --var state=paid --clock 2024-01-02 --where shop.orders=id<=10",
                        "create table marts.v as select id, getdate() as at, sysdate from shop.paid where day = current_date and qty >= {{ least }} and status = :state",
                        "set search_path to marts, shop; drop table daily; create table daily_new as select day, count(*) as n from orders group by 1; alter table daily_new rename to daily",
                        "select count(*), shop.orders.status from shop.orders group by 2",
                        "select 1 from shop.orders where id = {{ unset }}"))
                .containsExactly(
                        "same: the same 2 rows in marts.v",
                        "same: the same 3 rows in marts.daily",
                        "same: the same 2 rows in the result",
                        "unproven: statement 1 (line 1) holds a template or a parameter; give its value with --var");
    }

    @Test
    void whatCannotBeRunOrProvesNothingIsUnproven() {
        assertThat(verdicts(
                        "",
                        "insert into marts.daily select day, 1, 1 from shop.orders where id < 0",
                        "insert into marts.daily select day, 1, 1 from shop.orders; grant select on marts.daily to public",
                        "copy marts.daily from 's3://b/k' iam_role default",
                        "insert into marts.daily select * from shop.nowhere",
                        "create table marts.r as select id, random() as r from shop.orders",
                        "begin; insert into marts.daily select day, 1, 1 from shop.orders; rollback"))
                .satisfiesExactly(
                        verdict -> assertThat(verdict).startsWith("unproven: it writes and returns no rows"),
                        verdict -> assertThat(verdict)
                                .startsWith("unproven: statement 2")
                                .contains("GRANT", "the rest gives the same 26 rows"),
                        verdict -> assertThat(verdict)
                                .startsWith("unproven: statement 1")
                                .contains("COPY"),
                        verdict -> assertThat(verdict)
                                .startsWith("unproven: statement 1 (line 1) fails on Redshift")
                                .contains("shop.nowhere"),
                        verdict -> assertThat(verdict).startsWith("unproven").contains("from one run to the next"),
                        verdict -> assertThat(verdict).startsWith("unproven: it writes and returns no rows"));
    }

    @Test
    void handWrittenSqlCannotReachARealTableAndChanceExcusesOnlyItsColumn() {
        snowflake.execute(
                "CREATE SCHEMA marts",
                "CREATE TABLE marts.daily AS SELECT 1 AS n",
                "CREATE TABLE public.keep AS SELECT 1 AS n");
        String job = "create table marts.t as select id, random() as r, qty from shop.orders";
        project.write(
                "converted/a.sql",
                "delete from marts.daily; create table marts.t as select id, 0.5 as r, qty from shop.orders");
        project.write("converted/b.sql", "delete from identifier('marts.daily')");
        project.write(
                "converted/c.sql", "create table marts.t as select id, 0.5 as r, qty + 1 as qty from shop.orders");
        project.write("converted/d.sql", "delete from keep");
        assertThat(verdicts("--against converted", job, job, job, job))
                .satisfiesExactly(
                        verdict -> assertThat(verdict).startsWith("differs: marts.daily has 2 missing"),
                        verdict -> assertThat(verdict).startsWith("unproven").contains("IDENTIFIER"),
                        verdict -> assertThat(verdict).startsWith("differs"),
                        verdict -> assertThat(verdict).startsWith("differs: statement 1 (line 1) fails on Snowflake"));
        assertThat(snowflake.query("SELECT COUNT(*) FROM marts.daily, public.keep"))
                .containsExactly("1");
    }

    @Test
    void aKilledRunsLeftoversGoAndOthersStay() {
        snowflake.execute("CREATE ROLE IF NOT EXISTS analysts");
        snowflake.execute("GRANT USAGE ON FUTURE SCHEMAS IN DATABASE "
                + snowflake.query("SELECT CURRENT_DATABASE()").get(0) + " TO ROLE analysts");
        List<String> seen = new CopyOnWriteArrayList<>();
        AtomicBoolean nested = new AtomicBoolean();
        snowflake.traffic().before(sql -> {
            if (sql.contains("AS marker") && !nested.getAndSet(true)) {
                String live = redshift.query(
                                "SELECT MIN(nspname::text) FROM pg_namespace WHERE nspname LIKE 'snowshift%'")
                        .get(0);
                snowflake
                        .query(
                                "SELECT schema_name FROM information_schema.schemata WHERE schema_name LIKE 'SNOWSHIFT%'")
                        .forEach(schema -> seen.addAll(snowflake.query("SHOW GRANTS ON SCHEMA " + schema)));
                String dead = live.replaceFirst("_\\w{8}(_\\d+_\\w{8})$", "_00000000$1");
                redshift.execute("CREATE SCHEMA " + dead + "; CREATE TABLE " + dead + ".t (n INT); CREATE SCHEMA mine_"
                        + live.substring(10));
                snowflake.execute("CREATE SCHEMA " + dead, "USE SCHEMA public");
                project.write("other.sql", "select 1 as n");
                seen.add(project.run("rehearse other.sql --report other").out());
            }
        });
        assertThat(verdicts("", "create table marts.m AS select id AS marker from shop.orders"))
                .containsExactly("same: the same 24 rows in marts.m");
        assertThat(seen)
                .anyMatch(line -> line.startsWith("same"))
                .anyMatch(line -> line.startsWith("OWNERSHIP"))
                .noneMatch(line -> line.contains("ANALYSTS"));
        assertThat(redshift.query("SELECT nspname FROM pg_namespace WHERE nspname LIKE 'mine%'"))
                .hasSize(1);
    }

    @Test
    void theLogIsProvenByShapeAndKeepsItsLiteralsPrivate() {
        assertThat(project.run("mirror shop.orders").status()).isZero();
        snowflake.execute("DROP SCHEMA snowshift");
        List<String> queries = List.of(
                "select id from shop.orders\\\\nwhere status <> ''planted'' and id in (1, 2)",
                "SELECT id FROM shop.orders WHERE status <> ''planted'' AND id IN (3) -- planted",
                "select id from shop.orders where status <> ''x'' and id in (4)",
                "select * from shop.gone where a = ''planted''",
                "select relname from pg_class",
                "select 1");
        IntStream.range(0, queries.size())
                .forEach(i -> redshift.execute(
                        "INSERT INTO sys_query_history (query_id, database_name, query_type, status, start_time, username, session_id, query_text, elapsed_time) VALUES ("
                                + i + ", current_database(), 'SELECT', 'success', GETDATE(), '" + (i < 2 ? "ana" : "bi")
                                + "', " + i + ", '" + queries.get(i) + "', 2000000)"));
        redshift.execute("INSERT INTO sys_connection_log VALUES (0, 'Looker')");
        Outcome outcome = project.run("rehearse --history --verbose");
        assertThat(outcome.out())
                .as(outcome.err())
                .contains(
                        "same      query 2",
                        "3 runs, 2.0 s on Redshift and",
                        "75% of 4 logged SELECTs",
                        "ana 100%, bi 50%",
                        "Looker 100%");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()
                        + outcome.err()
                        + project.run("rehearse --history --format json").out()
                        + project.read("rehearsal-report/index.html"))
                .contains("where status <> ? and id in (?)")
                .doesNotContain("planted");
    }
}
