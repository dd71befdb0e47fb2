package dev.snowshift.connections.sqlserver;

import dev.snowshift.connections.HashDialect;
import java.util.Optional;

record SqlServerHashDialect(SqlServerDialect dialect) implements HashDialect {
    @Override
    public String md5(String text) {
        return "LOWER(CONVERT(VARCHAR(32), HASHBYTES('MD5', " + dialect.utf8(text) + "), 2))";
    }

    @Override
    public String hashOfHex(String hex) {
        return "CONVERT(BIGINT, CONVERT(BINARY(8), '0' + RIGHT(" + hex + ", 15), 2))";
    }

    @Override
    public String sumOfIntegers(String value) {
        return "SUM(CONVERT(DECIMAL(38, 0), " + value + "))";
    }

    @Override
    public Optional<String> selectPayload(int bytes) {
        return Optional.of("SELECT REPLICATE(CONVERT(VARCHAR(MAX), 'x'), " + bytes + ")");
    }
}
