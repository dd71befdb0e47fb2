package dev.snowshift.sqlfiles.rehearse;

import dev.snowshift.connections.Dialect;
import dev.snowshift.connections.SqlWords;
import dev.snowshift.parity.value.Both;
import dev.snowshift.parity.value.Role;
import java.util.List;

/**
 * One statement of a job, or a view or routine that comes along, with all that stands for it on Snowflake.
 *
 * @param number counted from 1; 0 for a view or a routine
 * @param written the tables that each side changes
 */
record Step(
        int number,
        int line,
        String redshift,
        List<String> snowflake,
        Both<List<NameUses.Named>> written,
        String verb,
        CallResult.Kind returns) {
    List<String> statements(Role role) {
        return role.pick(List.of(redshift), snowflake);
    }

    boolean hasResult() {
        return returns != CallResult.Kind.NOTHING
                || (verb.matches("select|with|\\(|values") && written.source().isEmpty());
    }

    boolean changesRows() {
        return verb.matches("insert|update|delete|merge")
                || (verb.equals("with") && !written.source().isEmpty());
    }

    /** Returns a statement's first word. A block of Snowflake Scripting is told from the BEGIN of a transaction. */
    static String verb(String statement, Dialect dialect) {
        List<String> words = SqlWords.of(statement, dialect).stream()
                .map(SqlWords.Token::text)
                .toList();
        return words.isEmpty() ? "" : words.get(0).equals("begin") && words.contains(";") ? "block" : words.get(0);
    }
}
