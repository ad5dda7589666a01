/* What is made of adb's and Android's text. Nothing here starts adb. */
#include "bench/adb/attached.h"
#include "bench/cli/headset_info.h"

#include <criterion/criterion.h>
#include <string.h>

static Arena arena;

Test(attached, serials_and_states_are_read_and_the_servers_chatter_is_not)
{
    AttachedList list = attached_parse(&arena, "* daemon started successfully\r\nList of devices attached\r\n"
                                               "1WMHH\tdevice\r\n"
                                               "adb-2G0Y (2)._adb-tls-connect._tcp\toffline\r\n"
                                               "3K\tno permissions (user in plugdev group); see [a page]\r\n\r\n");
    Error error;
    cr_assert_eq(list.count, 3);
    cr_assert(attached_is_ready(&list.headsets[0], &error));
    cr_assert_str_eq(list.headsets[1].serial, "adb-2G0Y (2)._adb-tls-connect._tcp");
    cr_assert_not(attached_is_ready(&list.headsets[2], &error));
    cr_assert_not_null(strstr(error.message, "udev"));
}

Test(conditions, each_is_read_from_its_own_line)
{
    Conditions conditions = conditions_parse(&arena, "ro.product.model: Quest\033 Pro\nro.product.device: seacliff\n"
                                                     "ro.serialno: \n  Capacity level: 3\n  level: 64\r\n"
                                                     "  temperature: -15\nThermalStatusListeners:\nThermal Status: 2");
    cr_assert_str_eq(conditions.model, "Quest? Pro");
    cr_assert_str_eq(conditions_headset(&conditions), "quest-pro");
    cr_assert_str_empty(conditions.hardware_serial);
    cr_assert(conditions.battery_percent == 64 && conditions.battery_decidegrees == -15);
    cr_assert_eq(conditions.thermal_status, 2);
}

Test(conditions, what_cannot_be_read_is_left_out_and_a_serial_cannot_name_another_folder)
{
    Conditions conditions = conditions_parse(&arena, "Can't find service: thermalservice\n  level: high\n");
    Logbook logbook = {.first = conditions, .latest = conditions, .worst_thermal_status = conditions.thermal_status};
    DestinationInfo info;
    headset_info_update(&info, &arena, "../10.0.0.2:5555", &logbook);
    cr_assert_str_eq(info.serial, "_._10.0.0.2_5555");
    cr_assert_null(info.headset);
    cr_assert_eq(info.fact_count, 1);
    cr_assert_str_eq(info.facts[0].value, "../10.0.0.2:5555");
}
