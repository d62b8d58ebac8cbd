// Cloud Logging's query language. NOT binds tightest, then OR, then AND.
grammar Logging;

query       : conjunction? EOF ;
conjunction : disjunction (AND? disjunction)* ;
disjunction : unary (OR unary)* ;
unary       : (NOT | MINUS)? (group | test) ;
group       : OPEN conjunction CLOSE ;

// A group on the right is a list of values. The checker refuses anything else inside it.
test        : left=operand (HAS STAR | operator=(HAS | COMPARE | MATCH) (group | MINUS? right=operand))? ;
operand     : call | name ;
call        : FUNCTION OPEN (operand (COMMA operand)*)? CLOSE ;

// A field's path, or a value such as 1.5.
name        : parts+=(WORD | QUOTED) (DOT parts+=(WORD | QUOTED))* ;

AND     : 'AND' ;
OR      : 'OR' ;
NOT     : 'NOT' ;
MINUS   : '-' ;
OPEN    : '(' ;
CLOSE   : ')' ;
COMMA   : ',' ;
DOT     : '.' ;
STAR    : '*' ;
HAS     : ':' ;
COMPARE : '=' | '!=' | '<' | '<=' | '>' | '>=' ;
MATCH   : '=~' | '!~' ;

// A space tells the word in `sample (a OR b)` from a call. Nobody searches for log_id that way.
FUNCTION : ([a-zA-Z_] [a-zA-Z_0-9]* | ('log_id' | 'LOG_ID') ' '+) {_input.LA(1) == '('}? ;
QUOTED   : '"' (~["\\] | '\\' .)* '"' ;
UNCLOSED : '"' (~["\\] | '\\' .)* '\\'? ;
WORD     : LETTER (LETTER | '\'' | '-' {_input.LA(1) != '-'}?)* ;
COMMENT  : '--' ~[\r\n]* -> skip ;
SPACE    : [\p{White_Space}]+ -> skip ;
STRAY    : . ;

fragment LETTER
    : ~[\p{White_Space}"'\u2018\u2019\u201C\u201D\\~=():<>,.*!\-]
    | '!' {_input.LA(1) != '=' && _input.LA(1) != '~'}?
    ;
