package dev.snowshift.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowshift.testkit.StandIns;
import dev.snowshift.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class RehearseDbtTest {
    private static final String NEW_ORDERS = "select id, qty from @orders where id > (select max(id) from @this)";
    private static final String MERGE = "\"materialized\": \"incremental\", \"unique_key\": \"id\"";
    private static final String PINNED = MERGE + ", \"incremental_strategy\": \"delete+insert\"";
    private static final String TABLE = "\"materialized\": \"table\"";

    @TempDir
    Path folder;

    private final ObjectNode forRedshift = manifest("redshift");
    private final ObjectNode forSnowflake = manifest("snowflake");

    private static ObjectNode manifest(String adapter) {
        ObjectNode manifest = JsonMapper.shared().createObjectNode();
        manifest.putObject("metadata").put("adapter_type", adapter).put("project_name", "p");
        manifest.putObject("nodes");
        return manifest;
    }

    private static void add(
            ObjectNode manifest, String database, String schema, String name, String config, String sql) {
        manifest.withObjectProperty("nodes")
                .putObject((name.equals("orders") ? "seed.p." : "model.p.") + name)
                .put("database", database)
                .put("schema", schema)
                .put("name", name)
                .put("original_file_path", name + ".sql")
                .put("compiled_code", sql.replace("@this", "@" + name).replace("@", database + "." + schema + "."))
                .set("config", JsonMapper.shared().readTree("{" + config + "}"));
    }

    @Test
    void eachModelIsBlamedOnlyForItsOwnFaults() {
        TestDatabase redshift = StandIns.redshift();
        Warehouses project = Warehouses.on(folder, redshift, StandIns.snowflake(), StandIns.bucket());
        redshift.execute("""
    CREATE SCHEMA shop; CREATE TABLE shop.orders (id INT, qty INT); INSERT INTO shop.orders VALUES (1, 3), (2, 4), (3, 5);
    CREATE VIEW shop.halves AS SELECT id, qty / 2 AS half FROM shop.orders;
    CREATE TABLE shop.pinned AS SELECT * FROM shop.orders WHERE id = 1; CREATE TABLE shop.merged AS SELECT * FROM shop.pinned""");
        String halves = "select id, qty / 2 as half from @orders";
        String total = "select sum(half) as n from @halves";
        String hooked = TABLE + ", \"post-hook\": [{\"sql\": \"grant select on t to r; delete from t\"}]";
        String analyzed = TABLE + ", \"post-hook\": [{\"sql\": \"%s\"}]";
        for (List<String> model : List.of(
                List.of("orders", "", "", "", ""),
                List.of("halves", "\"materialized\": \"view\"", halves, TABLE, halves),
                List.of("total", TABLE, total, TABLE, total),
                List.of("hooked", hooked, total, TABLE, total),
                List.of(
                        "analyzed",
                        analyzed.formatted("analyze t"),
                        total,
                        analyzed.formatted("{# analyze t #}"),
                        total),
                List.of("leaky", TABLE, "select id from @orders", TABLE, "select id, qty from @orders"),
                List.of("pinned", MERGE, NEW_ORDERS, PINNED, NEW_ORDERS),
                List.of("merged", MERGE, NEW_ORDERS, MERGE, NEW_ORDERS),
                List.of("unbuilt", MERGE, NEW_ORDERS, PINNED, "select id, qty from @orders"),
                List.of("parsed", TABLE, total, TABLE, ""))) {
            add(forRedshift, redshift.name(), "shop", model.get(0), model.get(1), model.get(2));
            add(forSnowflake, "dev", "alice", model.get(0), model.get(3), model.get(4));
        }
        add(forRedshift, redshift.name(), "shop", "lost", TABLE, total);
        project.write("redshift/manifest.json", forRedshift.toString());
        project.write("snowflake/manifest.json", forSnowflake.toString());

        Outcome outcome = project.run("rehearse redshift --against snowflake/manifest.json");

        assertThat(outcome.out())
                .as(outcome.err())
                .contains(
                        "differs   halves.sql",
                        "in the column half",
                        "same      total.sql: the same 1 row in shop.total",
                        "unproven  hooked.sql: its query gives the same 1 row in shop.hooked, but it has a hook",
                        "same      analyzed.sql",
                        "differs   leaky.sql: shop.leaky: only Snowflake's has the column",
                        "same      pinned.sql: the same 2 rows in shop.pinned\n          note: only the rows that an incremental run selects",
                        "unproven  merged.sql: its query gives the same 2 rows in shop.merged, but its strategy is delete+insert on Redshift and merge on Snowflake",
                        "unproven  unbuilt.sql: its incremental branch is compiled only for Redshift",
                        "unproven  parsed.sql: it is not compiled for Snowflake",
                        "unproven  lost.sql: only the manifest for Redshift has this model");
        assertThat(redshift.query("SELECT COUNT(*) FROM shop.pinned")).containsExactly("1");
        assertThat(project.run("rehearse snowflake --against redshift").err())
                .contains("compiled for snowflake, not for redshift");
        assertThat(project.run("rehearse redshift/manifest.json").err()).contains("two manifests");
        assertThat(project.run("rehearse redshift --against snowflake --select totl")
                        .err())
                .contains("no model named totl");
    }
}
