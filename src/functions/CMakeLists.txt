find_package(ICU REQUIRED COMPONENTS uc)
find_package(PCRE2 CONFIG REQUIRED COMPONENTS 8BIT)

cerium_layer(functions USES vector PRIVATE ICU::uc PCRE2::8BIT)
