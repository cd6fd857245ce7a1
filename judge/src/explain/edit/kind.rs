//! The parts of a program, under names that all four languages share.

/// What a node of the syntax tree is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Number,
    Text,
    Char,
    Boolean,
    Name,
    Binary,
    Unary,
    /// `++` or `--`.
    Update,
    Assign,
    Call,
    Arguments,
    Index,
    Slice,
    Member,
    Parens,
    /// `a ? b : c`, or `b if a else c`.
    Choice,
    Cast,
    /// `a, b` in C and C++.
    Comma,
    /// A list, a tuple, a set or a dictionary that is written out.
    List,
    Comprehension,
    /// The `[n]` of Java's `new int[n]`.
    Size,
    Lambda,

    Block,
    /// An expression that stands as a statement.
    Simple,
    Declaration,
    If,
    While,
    DoWhile,
    For,
    ForEach,
    /// A loop that is written with a macro, such as `rep(i, n)`.
    MacroLoop,
    Return,
    Break,
    Continue,
    OtherStatement,

    /// Python's `elif`.
    ElseIf,
    Else,
    /// What follows a `case` or a `default`.
    Case,
    /// The `for` of a comprehension.
    ForClause,
    /// The `if` of a comprehension.
    IfClause,
    /// A declared name with its value, its size or its arguments.
    Declarator,
    ArrayDeclarator,
    /// The `[a, b]` of C++'s `auto [a, b]`.
    Bindings,
    Parameter,
    Function,
    Class,
    Import,
    Macro,
    Alias,
    Type,
    /// A keyword or a sign.
    Token,
    Other,
}

/// What a node is to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Left,
    Right,
    Operator,
    Condition,
    Body,
    Alternative,
    Function,
    Arguments,
    /// What a unary sign, an index, a dot or a method applies to.
    Operand,
    Name,
    Index,
    Type,
    Declarator,
    Value,
    Size,
    Start,
    Step,
    None,
}

impl Kind {
    /// From the name that a tree-sitter grammar has for it.
    pub(super) fn named(name: &str) -> Kind {
        match name {
            "number_literal" | "integer" | "float" | "decimal_integer_literal" | "decimal_floating_point_literal" => {
                Kind::Number
            }
            "string_literal" | "string" => Kind::Text,
            "char_literal" | "character_literal" => Kind::Char,
            "true" | "false" => Kind::Boolean,
            "identifier" | "field_identifier" => Kind::Name,
            "binary_expression" | "binary_operator" | "boolean_operator" | "comparison_operator" => Kind::Binary,
            "unary_expression" | "unary_operator" | "not_operator" => Kind::Unary,
            "update_expression" => Kind::Update,
            "assignment_expression" | "assignment" | "augmented_assignment" => Kind::Assign,
            "call_expression" | "call" | "method_invocation" => Kind::Call,
            "argument_list" => Kind::Arguments,
            "subscript_expression" | "subscript" | "array_access" => Kind::Index,
            "slice" => Kind::Slice,
            "field_expression" | "attribute" | "field_access" => Kind::Member,
            "parenthesized_expression" | "condition_clause" => Kind::Parens,
            "conditional_expression" | "ternary_expression" => Kind::Choice,
            "cast_expression" => Kind::Cast,
            "comma_expression" => Kind::Comma,
            "list" | "tuple" | "set" | "dictionary" | "expression_list" | "pattern_list" | "tuple_pattern"
            | "initializer_list" | "array_initializer" => Kind::List,
            "list_comprehension" | "set_comprehension" | "dictionary_comprehension" | "generator_expression" => {
                Kind::Comprehension
            }
            "dimensions_expr" => Kind::Size,
            "lambda" | "lambda_expression" => Kind::Lambda,
            "block" | "compound_statement" | "module" | "constructor_body" => Kind::Block,
            "expression_statement" => Kind::Simple,
            "declaration" | "local_variable_declaration" | "field_declaration" => Kind::Declaration,
            "if_statement" => Kind::If,
            "while_statement" => Kind::While,
            "do_statement" => Kind::DoWhile,
            "for_statement" => Kind::For,
            "enhanced_for_statement" | "for_range_loop" => Kind::ForEach,
            "return_statement" => Kind::Return,
            "break_statement" => Kind::Break,
            "continue_statement" => Kind::Continue,
            "elif_clause" => Kind::ElseIf,
            "else_clause" => Kind::Else,
            "case_statement" | "switch_block_statement_group" => Kind::Case,
            "for_in_clause" => Kind::ForClause,
            "if_clause" => Kind::IfClause,
            "init_declarator" | "variable_declarator" => Kind::Declarator,
            "structured_binding_declarator" => Kind::Bindings,
            "array_declarator" => Kind::ArrayDeclarator,
            "parameter_declaration"
            | "optional_parameter_declaration"
            | "formal_parameter"
            | "parameters"
            | "lambda_parameters" => Kind::Parameter,
            "function_definition" | "method_declaration" | "constructor_declaration" => Kind::Function,
            "class_definition" | "class_declaration" | "class_specifier" | "struct_specifier" => Kind::Class,
            "import_statement"
            | "import_from_statement"
            | "future_import_statement"
            | "import_declaration"
            | "preproc_include" => Kind::Import,
            "preproc_def" | "preproc_function_def" => Kind::Macro,
            "type_definition" | "alias_declaration" => Kind::Alias,
            "primitive_type"
            | "sized_type_specifier"
            | "type_identifier"
            | "integral_type"
            | "floating_point_type"
            | "boolean_type" => Kind::Type,
            "switch_expression" => Kind::OtherStatement,
            _ if name.ends_with("_statement") => Kind::OtherStatement,
            _ => Kind::Other,
        }
    }

    pub(super) fn is_loop(self) -> bool {
        matches!(self, Kind::While | Kind::DoWhile | Kind::For | Kind::ForEach | Kind::MacroLoop)
    }

    pub(super) fn is_jump(self) -> bool {
        matches!(self, Kind::Return | Kind::Break | Kind::Continue)
    }

    pub(super) fn is_statement(self) -> bool {
        self.is_loop()
            || self.is_jump()
            || matches!(self, Kind::Block | Kind::Simple | Kind::Declaration | Kind::If | Kind::OtherStatement)
    }

    pub(super) fn is_literal(self) -> bool {
        matches!(self, Kind::Number | Kind::Text | Kind::Char | Kind::Boolean)
    }
}

impl Role {
    /// From the name that a tree-sitter grammar has for a field of `parent`.
    pub(super) fn named(field: &str, parent: Kind) -> Role {
        match field {
            "left" => Role::Left,
            "right" => Role::Right,
            "operator" | "operators" => Role::Operator,
            "condition" => Role::Condition,
            "body" | "consequence" => Role::Body,
            "alternative" => Role::Alternative,
            "function" => Role::Function,
            "arguments" => Role::Arguments,
            "value" if parent == Kind::Index => Role::Operand,
            "value" if parent == Kind::ForEach => Role::Right,
            "argument" | "operand" | "object" | "array" => Role::Operand,
            "name" if matches!(parent, Kind::Declarator | Kind::Parameter | Kind::ForEach) => Role::Declarator,
            "name" | "field" | "attribute" => Role::Name,
            "index" | "subscript" => Role::Index,
            "type" => Role::Type,
            "declarator" => Role::Declarator,
            "value" => Role::Value,
            "size" => Role::Size,
            "initializer" | "init" => Role::Start,
            "update" => Role::Step,
            _ => Role::None,
        }
    }
}
