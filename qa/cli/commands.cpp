#include "qa/cli/commands.h"

namespace fitgate {

std::vector<Command> all_commands() {
    return {
        // Checking files.
        check_command(),
        inspect_command(),
        pose_command(),
        explain_command(),
        paths_command(),

        // Suites.
        run_command(),
        merge_command(),
        accept_command(),
        export_command(),
        init_command(),

        // The generator.
        build_command(),
        knobs_command(),
        contact_sheet_command(),

        // Armour.
        armor_command(),
        range_command(),

        // Rigging.
        autoskin_command(),
        attach_command(),

        // Catalogues.
        catalogue_command(),
        lookbook_command(),
        assemble_command(),
        segment_command(),
        shell_garment_command(),
        example_catalogue_command(),

        // Repairs.
        fix_command(),
        refit_command(),

        // Takes.
        convert_command(),
        validate_command(),
        verify_target_command(),
        retarget_command(),
        suggest_map_command(),
        pingpong_command(),
        loop_qc_command(),
        loop_fix_command(),
        curve_diff_command(),
        rename_command(),
        profile_command(),
        export_checklist_command(),
    };
}

}  // namespace fitgate
