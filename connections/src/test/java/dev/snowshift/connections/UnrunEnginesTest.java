package dev.snowshift.connections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.snowshift.config.ConnectionSettings;
import dev.snowshift.config.Project;
import dev.snowshift.config.Redactor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The little that can be tested of SQL Server and Oracle with no server: their drivers load, and their SQL parses. */
class UnrunEnginesTest {
    private static final Dialect ORACLE = Engines.forUrl("jdbc:oracle:").dialect();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:sqlserver://127.0.0.1:PORT;loginTimeout=1;connectRetryCount=0",
                "jdbc:oracle:thin:reader/tiger_in_url@//127.0.0.1:PORT/shop"
            })
    void theDriverReachesForItsServer(String url) throws IOException {
        int port;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        ConnectionSettings settings = ConnectionSettings.of(url.replace("PORT", "" + port), "reader", "other-secret");
        try (Connections connections = new Connections(Project.of(Map.of("db", settings), Map.of()))) {
            Diagnosis found =
                    new ConnectionHealthCheck("db").examine(connections).get(0);
            assertThat(found.remedy()).as(found.finding()).startsWith("nothing listens there");
        }
        assertThat(Redactor.redact(url)).doesNotContain("tiger");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:sqlserver:", "jdbc:oracle:"})
    void anIndependentParserAcceptsItsSql(String url) {
        Dialect dialect = Engines.forUrl(url).dialect();
        String value = dialect.quote("a b");
        List<String> expressions = new ArrayList<>(List.of(
                dialect.hashing()
                        .sumOfIntegers(dialect.remainder(
                                dialect.hashing().hash(dialect.hashing().joinFields(List.of(value, value))), "7")),
                dialect.concat(dialect.varchar(dialect.byteLength(value)), "':'", dialect.trim(value)),
                dialect.hashing().md5(dialect.trimFraction(value)),
                dialect.truncate(dialect.wallClock(dialect.utc(value), "UTC"), "hour")));
        expressions.addAll(dialect.clocks(new FixedClock(Instant.EPOCH)).values());
        for (Kind kind : Kind.values()) {
            // The parser lacks Oracle's JSON_SERIALIZE.
            if (dialect != ORACLE || kind != Kind.JSON) {
                expressions.add(dialect.text(value, ColumnType.of(kind)));
            }
            expressions.add(dialect.literal(kind, "10"));
        }
        for (String expression : expressions) {
            String sql = dialect.firstRows("SELECT " + expression + " FROM t", 1);
            assertThatCode(() -> CCJSqlParserUtil.parse(
                            sql,
                            parser -> parser.withSquareBracketQuotation(true).withTimeOut(60_000)))
                    .as(sql)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void oracleStreamsWhatItsHashFunctionRefuses() {
        assertThat(List.of("clob", "nclob", "blob", "long", "long raw", "json", "sys.xmltype"))
                .noneMatch(name -> ORACLE.hashing().canHash(oracle(name, 0, 0)));
        assertThat(ORACLE.hashing().canHash(oracle("nvarchar2", 2000, 0))).isFalse();
        assertThat(ORACLE.hashing().canHash(oracle("varchar2", 4000, 0))).isTrue();
    }

    @Test
    void anOracleNumberIsAnIntegerOnlyIfItIsDeclaredSo() {
        assertThat(oracle("number", 10, 0).isInteger()).isTrue();
        assertThat(oracle("number", 0, 0).isInteger()).isFalse();
        assertThat(oracle("number", 126, -127).isInteger()).isFalse();
    }

    private static ColumnType oracle(String name, int precision, int scale) {
        return ORACLE.classify(new ColumnType(Kind.TEXT, name, precision, scale));
    }
}
