package dev.snowshift.sqlfiles.rehearse;

import dev.snowshift.config.DbtManifest.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One model as dbt compiled it for each warehouse, and what a run of its two queries can't show. */
record DbtModel(Node redshift, Node snowflake) {
    private static final Set<String> REBUILT = Set.of("table", "view", "materialized_view", "dynamic_table");
    private static final Pattern INCREMENTAL_TEXT =
            Pattern.compile("(?s)\\{%-?\\s*if\\s+is_incremental\\(\\)\\s*-?%}(.*?)\\{%");
    /** The converter turns a hook that Snowflake has no use for into a comment of Jinja's. */
    private static final Pattern COMMENT = Pattern.compile("--.*|\\{#(?s:.*?)#}");

    private static final Pattern CHANGES_NO_ROWS = Pattern.compile(
            "(?is)\\s*((grant|revoke|analyze|vacuum|comment|refresh)\\s.*|alter\\s+dynamic\\s+table\\s.*\\srefresh\\s*)?");

    /** Returns why a comparison of the two queries would mean nothing. */
    Optional<String> obstacle() {
        if (redshift.code().compiled().isEmpty() || snowflake.code().compiled().isEmpty()) {
            return Optional.of("it is not compiled for "
                    + (redshift.code().compiled().isEmpty() ? "Redshift" : "Snowflake") + "; run 'dbt compile'");
        } else if (tookIncrementalBranch(redshift) != tookIncrementalBranch(snowflake)) {
            return Optional.of("its incremental branch is compiled only for "
                    + (tookIncrementalBranch(redshift) ? "Redshift" : "Snowflake")
                    + "; compile both after a build, or both with --full-refresh");
        }
        return Optional.empty();
    }

    /** Returns why dbt may still build different tables from equal rows. */
    List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        if (isIncremental(redshift) && isIncremental(snowflake)) {
            compare(
                    "strategy",
                    redshift.build().strategyOn("redshift"),
                    snowflake.build().strategyOn("snowflake"),
                    doubts);
            compare("unique_key", key(redshift), key(snowflake), doubts);
            Map<String, String> there = redshift.build().options();
            Map<String, String> here = snowflake.build().options();
            Stream.concat(there.keySet().stream(), here.keySet().stream())
                    .distinct()
                    .filter(name -> !there.getOrDefault(name, "").equalsIgnoreCase(here.getOrDefault(name, "")))
                    .forEach(name -> doubts.add("the sides differ in " + name));
        } else if (!REBUILT.containsAll(List.of(redshift.materialized(), snowflake.materialized()))) {
            doubts.add("it is materialized as " + redshift.materialized() + " on Redshift and as "
                    + snowflake.materialized() + " on Snowflake, and only its query was run");
        }
        if (Stream.of(redshift, snowflake)
                .flatMap(node -> node.build().hooks().stream())
                .flatMap(hook -> Stream.of(COMMENT.matcher(hook).replaceAll("").split(";", -1)))
                .anyMatch(statement -> !CHANGES_NO_ROWS.matcher(statement).matches())) {
            doubts.add("it has a hook that may change rows, which was not run");
        }
        return doubts;
    }

    /** Returns what was left out for any incremental model. */
    Optional<String> note() {
        return Optional.of(redshift)
                .filter(DbtModel::isIncremental)
                .map(node -> tookIncrementalBranch(node)
                        ? "only the rows that an incremental run selects were compared; compile with --full-refresh for the other branch"
                        : "only the branch of is_incremental() that dbt compiled was run");
    }

    private static void compare(String setting, String there, String here, List<String> doubts) {
        if (!there.equals(here)) {
            doubts.add("its " + setting + " is " + there + " on Redshift and " + here + " on Snowflake");
        }
    }

    private static String key(Node node) {
        return node.build().uniqueKey().stream()
                .map(column -> column.toLowerCase(Locale.ROOT))
                .sorted()
                .toList()
                .toString();
    }

    private static boolean isIncremental(Node node) {
        return node.materialized().equals("incremental");
    }

    /** A manifest does not record the branch. It shows in a read of the model's own table, or in the branch's text. */
    private static boolean tookIncrementalBranch(Node node) {
        String compiled = node.code().compiled();
        if (!isIncremental(node)) {
            return false;
        }
        return DbtRelations.reads(compiled, node)
                || INCREMENTAL_TEXT
                        .matcher(node.code().raw())
                        .results()
                        .flatMap(branch -> Stream.of(branch.group(1).split("(?s)\\{[{#].*?[}#]}", -1)))
                        .map(String::strip)
                        .filter(text -> !text.isEmpty())
                        .max(Comparator.comparingInt(String::length))
                        .filter(text -> occurrences(text, compiled)
                                >= occurrences(text, node.code().raw()))
                        .isPresent();
    }

    private static long occurrences(String text, String sql) {
        return Pattern.compile(text, Pattern.LITERAL).matcher(sql).results().count();
    }
}
