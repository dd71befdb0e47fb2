package dev.snowshift.cli;

import dev.snowshift.testkit.StandIns;
import dev.snowshift.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sends the statements of a saved self-test to the stand-ins, and finds the answers that differ from the saved ones. */
final class Replay {
    /** These depend on the account, the clock or S3, or on a table that a load made. */
    private static final Pattern NOT_REPEATABLE = Pattern.compile(
            "(?is)(BEGIN|ROLLBACK|UNLOAD|COPY|SHOW|DESCRIBE|EXPLAIN|read the version).*"
                    + "|.*(svv_|pg_|information_schema|current_|db_collation|sysdate|getdate|system\\$|\"SNOWSHIFT\"|snowshift_(hashes|probe)_).*");

    private static final Pattern LOADED = Pattern.compile("(?is).*(_from_(csv|parquet)|special_\\d).*");

    private static final String AN_ERROR = "an error";

    private Replay() {}

    static List<String> differences(List<String> lines) {
        Map<String, TestDatabase> databases = Map.of(
                "Redshift",
                StandIns.redshift(),
                "Snowflake",
                StandIns.snowflake().inArrow());
        Map<Integer, Connection> sessions = new HashMap<>();
        List<String> differences = new ArrayList<>();
        try {
            for (String line : lines) {
                JsonNode entry = JsonMapper.shared().readTree(line);
                String sql = entry.path("sql").asString("");
                String engine = entry.path("engine").asString("");
                if (sql.isEmpty()
                        || NOT_REPEATABLE.matcher(sql).matches()
                        || (engine.equals("Snowflake") && LOADED.matcher(sql).matches())) {
                    continue;
                }
                int session = entry.path("session").asInt();
                if (!sessions.containsKey(session)) {
                    sessions.put(session, databases.get(engine).connect());
                    answer(
                            sessions.get(session),
                            engine.equals("Redshift")
                                    ? "SET extra_float_digits TO 2"
                                    : "ALTER SESSION SET TIMEZONE = 'UTC'");
                    answer(sessions.get(session), "SET timezone TO 'UTC'");
                }
                // The database has another name here, and the tables no past.
                String given = answer(
                        sessions.get(session),
                        sql.replaceAll("\"[^\"]+\"\\.(?=\"SNOWSHIFT_SELFTEST)| AT\\(TIMESTAMP => [^)]*\\)", ""));
                String saved = entry.has("error")
                        ? AN_ERROR
                        : sorted(entry.path("rows")
                                .valueStream()
                                .map(row -> row.valueStream()
                                        .map(cell -> cell.isNull() ? null : cell.asString())
                                        .toList())
                                .toList());
                if (!(entry.has("error") ? given.startsWith(AN_ERROR) : given.equals(saved))) {
                    differences.add(engine + " answered " + saved + ", and its stand-in " + given + ", to " + sql);
                }
            }
            for (Connection session : sessions.values()) {
                session.close();
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return differences;
    }

    private static String answer(Connection session, String sql) {
        List<List<String>> rows = new ArrayList<>();
        try (Statement statement = session.createStatement()) {
            statement.setEscapeProcessing(false);
            // Closing the statement before its result can fail a later one:
            // https://github.com/aws/amazon-redshift-jdbc-driver/issues/63
            try (ResultSet result = statement.execute(sql) ? statement.getResultSet() : null) {
                while (result != null && result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        row.add(result.getString(i));
                    }
                    rows.add(row);
                }
            }
            return sorted(sql.matches("(?is)\\s*(SELECT|WITH).*") ? rows : List.of());
        } catch (SQLException e) {
            return AN_ERROR + " (" + e.getMessage() + ")";
        }
    }

    private static String sorted(List<List<String>> rows) {
        return rows.stream().map(List::toString).sorted().toList().toString();
    }
}
