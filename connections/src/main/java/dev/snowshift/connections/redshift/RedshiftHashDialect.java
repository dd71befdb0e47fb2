package dev.snowshift.connections.redshift;

import dev.snowshift.connections.HashDialect;

record RedshiftHashDialect(RedshiftDialect dialect) implements HashDialect {
    @Override
    public String hashOfHex(String hex) {
        return "STRTOL(SUBSTRING(" + hex + ", 18, 15), 16)";
    }

    /** In a database that ignores case, the text of a number or a time has that collation too. */
    @Override
    public String field(String text) {
        return RedshiftDialect.mindingCase(HashDialect.super.field(text));
    }

    @Override
    public boolean tellsCaseApart() {
        return true;
    }

    /** A SUM of BIGINTs is a BIGINT here, which nine hashes can overflow. */
    @Override
    public String sumOfIntegers(String value) {
        return "SUM(CAST(" + value + " AS DECIMAL(38,0)))";
    }

    /** A query on no table runs on the leader node, whose functions are not those of the compute nodes. */
    @Override
    public String selectConstants(String selectList, String from) {
        return "SELECT " + selectList + " FROM (SELECT COUNT(*) AS seen FROM (SELECT 1 AS one FROM " + from
                + " LIMIT 1) first_row) probe";
    }

    @Override
    public String opaque(String constant) {
        return "(CASE WHEN seen >= 0 THEN " + constant + " END)";
    }
}
