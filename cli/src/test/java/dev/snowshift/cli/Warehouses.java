package dev.snowshift.cli;

import dev.snowshift.config.TextFiles;
import dev.snowshift.testkit.TestBucket;
import dev.snowshift.testkit.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project on two embedded databases. Both start with the same tables, and {@link #damage} changes the target's. */
record Warehouses(Path folder) {
    static Warehouses in(Path folder, String settings, String... tables) {
        Warehouses project = new Warehouses(folder);
        project.write("snowshift.yml", """
                connections:
                  old: { url: "jdbc:duckdb:", setup: tables.sql }
                  new: { url: "jdbc:duckdb:", setup: [tables.sql, damage.sql] }
                defaults: { source: old, target: new }
                """ + settings);
        project.write(
                "tables.sql",
                Stream.of(tables)
                        .map(name -> "CREATE TABLE " + name
                                + " AS SELECT range AS id, 'secret' || range AS v FROM range(100);")
                        .collect(Collectors.joining("\n", "SELECT 1;", "")));
        project.damage();
        return project;
    }

    /** A project on the stand-ins instead, with no tables. */
    static Warehouses on(Path folder, TestDatabase redshift, TestDatabase snowflake, TestBucket bucket) {
        Warehouses project = new Warehouses(folder);
        project.write(
                "snowshift.yml",
                "connections:\n" + redshift.yaml("redshift") + snowflake.yaml("snowflake") + bucket.yaml()
                        + "defaults: { source: redshift, target: snowflake }");
        return project;
    }

    static String changed(String table, int rows) {
        return "UPDATE " + table + " SET v = upper(v) WHERE id < " + rows;
    }

    void damage(String... statements) {
        write("damage.sql", "SELECT 1;" + String.join(";", statements));
    }

    void checks(String... checks) {
        write("checks.yml", "checks:\n  - { " + String.join(" }\n  - { ", checks) + " }\n");
    }

    Outcome run(String commandLine) {
        return Outcome.of(folder, commandLine.split(" "));
    }

    void write(String name, String text) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String read(String name) {
        return TextFiles.read(folder.resolve(name), 16);
    }

    List<String> historyFiles() {
        return Stream.of(folder.resolve(".snowshift/history").toFile().list())
                .filter(name -> name.endsWith(".jsonl"))
                .sorted()
                .map(name -> ".snowshift/history/" + name)
                .toList();
    }
}
